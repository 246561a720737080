"""Argoverse 2's motion-forecasting scenarios."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import msgspec
import numpy as np

from mmped import parsing
from mmped.errors import InputError, optional_import
from mmped.trajectory.readers.source import Source, by_first_appearance, find_files, on_grid
from mmped.trajectory.road import RoadMap
from mmped.trajectory.scene import MAX_POSITIONS, Kind, Scene

PAST_STEPS, STEP_S = 50, 0.1
COLUMNS = ('scenario_id', 'focal_track_id', 'track_id', 'object_type', 'timestep')
POSE = ('position_x', 'position_y', 'heading')
KINDS = {
    'pedestrian': Kind.PEDESTRIAN,
    **dict.fromkeys(('vehicle', 'bus', 'motorcyclist', 'cyclist'), Kind.VEHICLE),
}


class _Point(msgspec.Struct, gc=False):
    x: float
    y: float


class _Lane(msgspec.Struct):
    centerline: list[_Point]
    is_intersection: bool


class _Map(msgspec.Struct):
    lane_segments: dict[str, _Lane]


def _map_path(scenario: Path) -> Path:
    return scenario.with_name(f'log_map_archive_{scenario.stem.removeprefix("scenario_")}.json')


def _read_map(path: Path) -> RoadMap:
    lanes = parsing.read_json(path, _Map).lane_segments.values()
    lines = [[(point.x, point.y) for point in lane.centerline] for lane in lanes]
    try:
        return RoadMap.from_centrelines(lines, [lane.is_intersection for lane in lanes], path.stem)
    except InputError as error:
        raise InputError(f'{path}: {error}') from None


def _read_columns(path: Path) -> dict[str, np.ndarray]:
    arrow, parquet = optional_import('pyarrow'), optional_import('pyarrow.parquet')
    try:
        with parquet.ParquetFile(path) as file:
            if not 0 < file.metadata.num_rows <= MAX_POSITIONS:
                raise ValueError(f'it has no rows, or more than {MAX_POSITIONS:,}')
            table = file.read(COLUMNS + POSE, use_threads=False)
        types = {**dict.fromkeys(COLUMNS, str), **dict.fromkeys(POSE, float), 'timestep': int}
        return {name: np.array(table[name].to_pylist(), kind) for name, kind in types.items()}
    except (arrow.ArrowException, KeyError, TypeError, ValueError) as error:
        raise InputError(f'{path}: not an Argoverse 2 scenario: {error}') from None


def read_argoverse2(path: Path) -> Scene:
    """``scenario_<id>.parquet``, with the map that lies beside it."""
    columns = _read_columns(path)
    first, agent = by_first_appearance(columns['track_id'])
    ids, step = columns['track_id'][first].tolist(), columns['timestep']
    if step.min() < 0 or columns['focal_track_id'][0] not in ids:
        raise InputError(f'{path}: has a negative timestep, or lacks its focal track')
    pose = np.column_stack([columns[name] for name in POSE])
    poses = on_grid(path, agent, step, pose, max(int(step.max()) + 1, PAST_STEPS))
    kinds = [KINDS.get(name, Kind.UNKNOWN) for name in columns['object_type'][first]]
    return Scene(
        id=str(columns['scenario_id'][0]),
        agent_ids=ids,
        kinds=np.where(np.array(ids) == 'AV', Kind.EGO, kinds).astype(np.int8),
        past=poses[:, :PAST_STEPS, :2],
        future=poses[:, PAST_STEPS:, :2],
        step_s=STEP_S,
        times_s=STEP_S * np.arange(1 - PAST_STEPS, 1),
        targets=[ids.index(columns['focal_track_id'][0])],
        yaws=poses[:, :PAST_STEPS, 2],
        road=_read_map(_map_path(path)),
    )


@dataclass(frozen=True)
class Argoverse2(Source):
    """A split's folder, which holds a folder for each scenario."""

    root: str

    parts_per_shard: ClassVar[int] = 128

    def files(self) -> list[Path]:
        return [path for scenario in self.parts() for path in (scenario, _map_path(scenario))]

    def parts(self) -> Sequence[Path]:
        return find_files(self.root, '.parquet')

    def read(self, part: Path) -> list[Scene]:
        return [read_argoverse2(part)]
