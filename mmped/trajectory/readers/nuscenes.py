"""nuScenes' annotations, as scenes of its prediction challenge."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

import msgspec
import numpy as np

from mmped import parsing
from mmped.errors import InputError
from mmped.trajectory.readers.nuscenes_map import read_map
from mmped.trajectory.readers.nuscenes_splits import SPLITS
from mmped.trajectory.readers.source import Source, by_first_appearance, find_files, on_grid
from mmped.trajectory.road import RoadMap
from mmped.trajectory.scene import Kind, Scene
from mmped.trajectory.settings import choose

# Five steps are shown. The oldest one's acceleration needs two more, each up to three steps back.
PAST_STEPS, FUTURE_STEPS, STEP_S = 11, 12, 0.5
KINDS = {'vehicle': Kind.VEHICLE, 'human': Kind.PEDESTRIAN}


class _Annotation(msgspec.Struct, gc=False):
    sample_token: str
    instance_token: str
    translation: tuple[float, float, float]
    rotation: tuple[float, float, float, float]


def _table(*fields: tuple[str, type]) -> Any:
    return list[msgspec.defstruct('Record', [('token', str), *fields])]  # type: ignore[misc]


TABLES = {
    'sample_annotation': list[_Annotation],
    'instance': _table(('category_token', str)),
    'category': _table(('name', str)),
    'sample': _table(('timestamp', float), ('scene_token', str)),
    'scene': _table(('name', str), ('log_token', str)),
    'log': _table(('location', str)),
}


@dataclass
class _Drive:
    """What nuScenes calls a scene: 20 seconds, with a sample every half second."""

    location: str
    timestamps_us: dict[str, float] = field(default_factory=dict)
    annotations: list[tuple[_Annotation, Kind]] = field(default_factory=list)


def _read_drives(folder: Path) -> dict[str, _Drive]:
    tables = {
        name: parsing.read_json(folder / f'{name}.json', kind) for name, kind in TABLES.items()
    }
    try:
        locations = {log.token: log.location for log in tables['log']}
        drives = {scene.token: _Drive(locations[scene.log_token]) for scene in tables['scene']}
        drive_of = {sample.token: drives[sample.scene_token] for sample in tables['sample']}
        for sample in sorted(tables['sample'], key=lambda sample: sample.timestamp):
            drive_of[sample.token].timestamps_us[sample.token] = sample.timestamp
        groups = {each.token: KINDS.get(each.name.split('.')[0]) for each in tables['category']}
        kinds = {each.token: groups[each.category_token] for each in tables['instance']}
        for annotation in tables['sample_annotation']:
            if (kind := kinds[annotation.instance_token]) is not None:
                drive_of[annotation.sample_token].annotations.append((annotation, kind))
    except KeyError as error:
        raise InputError(f'{folder}: no table defines the token {error}') from None
    return {scene.name: drives[scene.token] for scene in tables['scene']}


def _poses(annotations: Sequence[_Annotation]) -> np.ndarray:
    """(n, 3): x, y and yaw."""
    position = np.array([each.translation for each in annotations]).reshape(-1, 3)
    w, x, y, z = np.array([each.rotation for each in annotations]).reshape(-1, 4).T
    yaw = np.arctan2(2 * (w * z + x * y), w**2 + x**2 - y**2 - z**2)
    return np.column_stack([position[:, :2], yaw])


@dataclass(frozen=True)
class NuScenes(Source):
    """A scene for each sample that has targets. Its id is the sample's token.

    Attributes:
        root: the folder that holds ``maps`` and the version's tables.
        split: a split of the prediction challenge; none for every target that the folder has.
    """

    root: str
    version: str = 'v1.0-trainval'
    split: str | None = None

    parts_per_shard: ClassVar[int] = 8

    @cached_property
    def _drives(self) -> dict[str, _Drive]:
        return _read_drives(Path(self.root, self.version))

    @cached_property
    def _targets(self) -> dict[str, list[str]]:
        path = Path(self.root, 'maps', 'prediction', 'prediction_scenes.json')
        return parsing.read_json(path, dict[str, list[str]])

    @cached_property
    def _roads(self) -> dict[str, RoadMap]:
        return {}

    def _road(self, location: str) -> RoadMap:
        if location not in self._roads:
            self._roads[location] = read_map(Path(self.root, 'maps/expansion', f'{location}.json'))
        return self._roads[location]

    def files(self) -> list[Path]:
        tables = [Path(self.root, self.version, f'{name}.json') for name in TABLES]
        return tables + find_files(Path(self.root, 'maps'), '.json')

    def parts(self) -> Sequence[str]:
        names = list(self._drives) if self.split is None else choose(SPLITS, 'split', self.split)
        names = [name for name in names if self._targets.get(name)]
        for name in names:
            if name not in self._drives:
                raise InputError(f'{self.root}: {self.version} lacks {name} of {self.split}')
            self._road(self._drives[name].location)
        return names

    def read(self, part: str) -> list[Scene]:
        targets = defaultdict(list)
        for name in self._targets[part]:
            instance, _, sample = name.partition('_')
            targets[sample].append(instance)
        return self._scenes(self._drives[part], targets)

    def scene(self, sample: str) -> Scene:
        """Any sample, with all its vehicles as targets."""
        for drive in self._drives.values():
            if sample in drive.timestamps_us:
                here = [pair for pair in drive.annotations if pair[0].sample_token == sample]
                vehicles = [each.instance_token for each, kind in here if kind == Kind.VEHICLE]
                return self._scenes(drive, {sample: vehicles})[0]
        raise InputError(f'{self.root}: {self.version} has no sample {sample}')

    def _scenes(self, drive: _Drive, targets: dict[str, list[str]]) -> list[Scene]:
        source = Path(self.root, self.version)
        annotations = [annotation for annotation, _ in drive.annotations]
        kinds = np.array([kind for _, kind in drive.annotations], np.int8)
        steps = {sample: step for step, sample in enumerate(drive.timestamps_us)}
        step = np.array([steps[each.sample_token] for each in annotations], int)
        instances = np.array([each.instance_token for each in annotations], str)
        _, agent = by_first_appearance(instances)
        poses = on_grid(source, agent, step, _poses(annotations), len(steps))
        times_us = np.array(list(drive.timestamps_us.values()), float)

        scenes = []
        for sample, wanted in targets.items():
            now = steps.get(sample, -1)
            rows = np.flatnonzero(step == now)  # in the table's order, which the model is given
            ids = instances[rows].tolist()
            if missing := set(wanted) - set(ids):
                raise InputError(f'{source}: no annotation of the target {min(missing)}_{sample}')
            past = slice(max(now + 1 - PAST_STEPS, 0), now + 1)
            scene = Scene(
                id=sample,
                agent_ids=ids,
                kinds=kinds[rows],
                past=poses[agent[rows], past, :2],
                future=poses[agent[rows], now + 1 : now + 1 + FUTURE_STEPS, :2],
                step_s=STEP_S,
                times_s=(times_us[past] - times_us[now]) / 1e6,
                targets=[ids.index(instance) for instance in wanted],
                yaws=poses[agent[rows], past, 2],
                road=self._road(drive.location),
            )
            scenes.append(scene)
        return scenes
