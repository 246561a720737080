"""Readers of each dataset's files as they are downloaded. None needs a devkit."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from mmped import parsing
from mmped.errors import InputError
from mmped.trajectory.readers.argoverse1 import Argoverse1, read_argoverse1
from mmped.trajectory.readers.argoverse1_map import CityMaps
from mmped.trajectory.readers.argoverse2 import Argoverse2, read_argoverse2
from mmped.trajectory.readers.eth_ucy import EthUcy, read_people
from mmped.trajectory.readers.junctions import GeneratedJunctions
from mmped.trajectory.readers.nuscenes import NuScenes
from mmped.trajectory.readers.source import Source
from mmped.trajectory.scene import Scene
from mmped.trajectory.settings import build

SOURCES: dict[str, type[Source]] = {
    'argoverse1': Argoverse1,
    'argoverse2': Argoverse2,
    'nuscenes': NuScenes,
    'eth_ucy': EthUcy,
    'junctions': GeneratedJunctions,
}


def build_source(settings: Mapping[str, Any]) -> Source:
    """From a config's ``dict(format='nuscenes', ...)``."""
    return build(SOURCES, 'format', settings)


class _SceneFile(msgspec.Struct, forbid_unknown_fields=True):
    """The arguments of :meth:`Scene.from_arrays`."""

    past: list[list[tuple[float, float] | None]]
    step_s: float
    kinds: str | list[str] = 'pedestrian'
    agent_ids: list[str | int] | None = None
    lanes: list[list[tuple[float, float]]] | None = None


def _read_json(path: Path) -> Scene:
    given = msgspec.structs.asdict(parsing.read_json(path, _SceneFile))
    unseen = float('nan'), float('nan')
    past = [[point or unseen for point in track] for track in given.pop('past')]
    try:
        return Scene.from_arrays(past, **given, id=parsing.stem(path))
    except InputError as error:
        raise InputError(f'{path}: {error}') from None


def _is_argoverse1(path: Path) -> bool:
    start = parsing.read_bytes(path, start_only=True).upper().replace(b'\0', b'')
    return b'TRACK_ID' in start and b'FRAME' not in start


def read_scene(
    path: str | Path,
    *,
    maps: str | Path | None = None,
    sample: str | None = None,
    step_s: float | None = None,
) -> Scene:
    """One scene, in any format.

    Args:
        path: Argoverse 1's ``.csv``, Argoverse 2's ``.parquet``, our ``.json``, a text file of
            ``frame id x y``, or nuScenes' folder of tables, such as ``v1.0-mini``.
        maps: Argoverse 1's ``map_files``.
        sample: nuScenes' token of the moment to forecast from.
        step_s: the seconds between the nearest frames of a text file. Frames that are ten apart
            are taken to be ETH's and UCY's, 0.4 s.
    """
    path = Path(path)
    if path.is_dir():
        if not sample:
            raise InputError(f'{path}: is a folder; for nuScenes, name a sample too')
        folder = path.absolute()
        return NuScenes(str(folder.parent), folder.name).scene(sample)
    if parsing.suffix(path) == '.parquet':
        return read_argoverse2(path)
    if parsing.suffix(path) == '.json':
        return _read_json(path)
    if _is_argoverse1(path):
        return read_argoverse1(path, CityMaps(Path(maps)) if maps else None)
    return read_people(path, step_s)


__all__ = ['Source', 'build_source', 'read_scene']
