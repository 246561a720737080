"""ETH and UCY, and any text file of ``frame id x y`` lines in metres."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Literal

import numpy as np

from mmped import parsing
from mmped.errors import InputError
from mmped.trajectory.ragged import Floats
from mmped.trajectory.readers.source import Source, by_first_appearance, find_files, on_grid
from mmped.trajectory.scene import Kind, Scene
from mmped.trajectory.settings import choose

TEST_FILES = {
    'eth': ('biwi_eth',),
    'hotel': ('biwi_hotel',),
    'univ': ('students001', 'students003'),
    'zara1': ('crowds_zara01',),
    'zara2': ('crowds_zara02',),
}
STEP_S, STEP_FRAMES = 0.4, 10
FASTEST_M_S = 15  # of most people in a file
HEADINGS = dict(frame='frame.*', id='(?!frame).*id|track|agent|person', x='x', y='y')


def _by_headings(path: Path, lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """The lines under the first, as ``frame id x y``, whatever other columns they have."""
    columns, chosen = parsing.named_columns(path, lines), []
    for wanted, pattern in HEADINGS.items():
        fitting = [name for name in columns if re.fullmatch(pattern, name)]
        names = [wanted] if wanted in fitting else fitting
        if len(names) != 1:
            raise InputError(f'{path}: line {lines[0][0]}: head one column {wanted!r}')
        chosen.append(columns[names[0]])
    return [(number, ' '.join(row)) for (number, _), *row in zip(lines[1:], *chosen, strict=True)]


def _read_tracks(path: Path) -> tuple[Floats, list[str], Floats]:
    """Tracks (N, steps, 2), their ids, and the frame of each step."""
    lines = parsing.read_lines(path)
    if lines and 'x' in parsing.fields(lines[0][1].lower()):
        lines = _by_headings(path, lines)
    table = parsing.parse_table(path, lines, widths=[4])
    if not len(table):
        raise InputError(f'{path}: holds no positions')
    frames = table[:, 0]
    whole = (frames == frames.round()) & (np.abs(frames) < 2**53)
    parsing.require(path, lines, whole, 'the frame is not a whole number')
    offsets = (frames - frames.min()).astype(np.int64)
    # Two people's frames may be out of step by no less than one step.
    stride = max(np.gcd.reduce(offsets), 1)
    steps = int(offsets.max() // stride) + 1
    first, agent = by_first_appearance(table[:, 1])
    tracks = on_grid(path, agent, offsets // stride, table[:, 2:], steps)
    ids = [f'{number:.15g}' for number in table[first, 1]]
    return tracks, ids, frames.min() + stride * np.arange(steps)


def read_people(path: Path, step_s: float | None = None) -> Scene:
    """The file as one scene, which ends at its last frame."""
    tracks, ids, frames = _read_tracks(path)
    if step_s is None:
        if (np.diff(frames) != STEP_FRAMES).any():
            raise InputError(
                f"{path}: its frames are not {STEP_FRAMES} apart, as ETH's and UCY's are; give "
                'the seconds between them with --step, or step_s'
            )
        step_s = STEP_S
    scene = Scene.from_arrays(tracks, step_s, agent_ids=ids, id=parsing.stem(path))
    speeds = np.linalg.norm(np.diff(tracks, axis=1), axis=2) / step_s
    if (speeds > FASTEST_M_S).sum() > np.isfinite(speeds).sum() / 2:
        raise InputError(
            f'{path}: its people move at {np.nanmedian(speeds):.0f} m/s; positions must be metres, '
            'not pixels, and the step seconds. Give vehicles in a .json scene'
        )
    return scene


@dataclass(frozen=True)
class EthUcy(Source):
    """A scene for each frame. Everybody who is seen throughout its window is a target.

    Attributes:
        root: the folder of the text files.
        held_out: a key of ``TEST_FILES``, or a file's name without ``.txt``; none for all files.
        split: ``'test'`` for what is held out, ``'train'`` for the rest.
    """

    root: str
    held_out: str | None = None
    split: Literal['train', 'test'] = 'train'
    step_s: float = STEP_S
    past_steps: int = 8
    future_steps: int = 12

    parts_per_shard: ClassVar[int] = 1

    def files(self) -> list[Path]:
        found = find_files(self.root, '.txt')
        if self.held_out is None:
            return found
        # Published copies hold each scene again for every fold, whole or as _train and _val.
        names = [parsing.stem(path).lower() for path in found]
        if len(set(names)) < len(names) or any(n.endswith(('_train', '_val')) for n in names):
            raise InputError(f'{self.root}: must hold each scene once, whole, or the folds leak')
        held = choose({name: (name,) for name in names} | TEST_FILES, 'held_out', self.held_out)
        if missing := set(held) - set(names):
            raise InputError(f'{self.root}: holds no {min(missing)}.txt')
        testing = self.split == 'test'
        return [path for path, name in zip(found, names, strict=True) if (name in held) == testing]

    def parts(self) -> Sequence[Path]:
        return self.files()

    def read(self, part: Path) -> list[Scene]:
        tracks, ids, frames = _read_tracks(part)
        seen = ~np.isnan(tracks[..., 0])
        scenes = []
        for now in range(self.past_steps - 1, len(frames) - self.future_steps):
            window = slice(now + 1 - self.past_steps, now + 1 + self.future_steps)
            present = np.flatnonzero(seen[:, now])
            targets = np.flatnonzero(seen[present, window].all(1))
            if len(targets):
                past, future = np.split(tracks[present, window], [self.past_steps], axis=1)
                scene = Scene(
                    id=f'{parsing.stem(part)}/{frames[now]:.0f}',
                    agent_ids=[ids[agent] for agent in present],
                    kinds=np.full(len(present), Kind.PEDESTRIAN, np.int8),
                    past=past,
                    future=future,
                    step_s=self.step_s,
                    times_s=self.step_s * np.arange(1 - self.past_steps, 1),
                    targets=targets.tolist(),
                )
                scenes.append(scene)
        return scenes
