"""Argoverse 1's scenes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal
from zlib import crc32

import numpy as np

from mmped import parsing
from mmped.errors import InputError
from mmped.trajectory.readers.argoverse1_map import CityMaps
from mmped.trajectory.readers.source import Source, by_first_appearance, find_files, on_grid
from mmped.trajectory.scene import Kind, Scene

COLUMNS = ('TIMESTAMP', 'TRACK_ID', 'OBJECT_TYPE', 'X', 'Y', 'CITY_NAME')
KINDS = {'AGENT': Kind.VEHICLE, 'AV': Kind.EGO, 'OTHERS': Kind.UNKNOWN}
PAST_STEPS, FUTURE_STEPS, STEP_S = 20, 30, 0.1
PROMOTED_TRAVEL_M = 3


def _read_columns(path: Path) -> dict[str, Sequence[str]]:
    lines = parsing.read_lines(path)
    header = [name.upper() for name in parsing.fields(lines[0][1])] if lines else []
    if missing := [name for name in COLUMNS if name not in header]:
        raise InputError(f'{path}: not a UTF-8 Argoverse 1 scene: no column {missing[0]}')
    if len(lines) == 1:
        raise InputError(f'{path}: holds no positions')
    return {name.upper(): values for name, values in parsing.named_columns(path, lines).items()}


def read_argoverse1(path: Path, maps: CityMaps | None = None) -> Scene:
    """One file. Now is its agent's twentieth position, or its last if it has fewer."""
    columns = _read_columns(path)
    try:
        seconds, x, y = np.array([columns[name] for name in ('TIMESTAMP', 'X', 'Y')], float)
    except ValueError as error:
        raise InputError(f'{path}: {error}') from None
    if not np.isfinite(seconds).all():
        raise InputError(f'{path}: a timestamp is not finite')
    times, step = np.unique(seconds, return_inverse=True)
    first, agent = by_first_appearance(columns['TRACK_ID'])
    tracks = on_grid(path, agent, step, np.column_stack([x, y]), len(times))

    types = [columns['OBJECT_TYPE'][row].upper() for row in first]
    if unknown := set(types) - KINDS.keys():
        raise InputError(f'{path}: OBJECT_TYPE {min(unknown)[:40]!r} is not {", ".join(KINDS)}')
    if types.count('AGENT') != 1:
        raise InputError(f'{path}: has {types.count("AGENT")} tracks of type AGENT, not one')
    target = types.index('AGENT')
    end = np.flatnonzero(~np.isnan(tracks[target, :, 0]))[:PAST_STEPS][-1] + 1
    return Scene(
        id=parsing.stem(path),
        agent_ids=[columns['TRACK_ID'][row] for row in first],
        kinds=np.array([KINDS[name] for name in types], np.int8),
        past=tracks[:, :end],
        future=tracks[:, end : end + FUTURE_STEPS],
        step_s=STEP_S,
        times_s=times[:end] - times[end - 1],
        targets=[target],
        road=maps.city(columns['CITY_NAME'][0].upper()) if maps else None,
    )


def with_promoted_targets(scene: Scene) -> Scene:
    """Adds as targets the other agents that are seen throughout, and move."""
    if scene.future.shape[1] < FUTURE_STEPS:
        return scene
    whole = ~np.isnan(np.concatenate([scene.past, scene.future], axis=1)).any((1, 2))
    moves = np.hypot(*(scene.future[:, -1] - scene.past[:, -1]).T) >= PROMOTED_TRAVEL_M
    others = [i for i in np.flatnonzero(whole & moves).tolist() if i not in scene.targets]
    return replace(scene, targets=scene.targets + others)


@dataclass(frozen=True)
class Argoverse1(Source):
    """A folder of scenes.

    Attributes:
        root: the folder of the ``.csv`` files.
        maps: the ``map_files`` folder.
        promote: train on every moving agent that is seen throughout.
        share: for a folder with no official split: every fifth file, in an order that the names
            fix, is ``'held_out'``, and the others are ``'kept'``.
    """

    root: str
    maps: str | None = None
    promote: bool = False
    share: Literal['all', 'kept', 'held_out'] = 'all'

    @cached_property
    def _maps(self) -> CityMaps | None:
        return CityMaps(Path(self.maps)) if self.maps else None

    @cached_property
    def _scene_files(self) -> list[Path]:
        found = find_files(self.root, '.csv')
        held = set(sorted(found, key=lambda path: crc32(path.name.encode()))[::5])
        wanted = {'all': (False, True), 'kept': (False,), 'held_out': (True,)}[self.share]
        return [path for path in found if (path in held) in wanted]

    def files(self) -> list[Path]:
        return self._scene_files + (self._maps.files() if self._maps else [])

    def parts(self) -> Sequence[Path]:
        if self._maps:
            self._maps.load_all()
        return self._scene_files

    def read(self, part: Path) -> list[Scene]:
        scene = read_argoverse1(part, self._maps)
        return [with_promoted_targets(scene) if self.promote else scene]
