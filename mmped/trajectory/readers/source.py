"""What a dataset's reader offers, and how a table of sightings becomes tracks."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from mmped import parsing
from mmped.errors import InputError
from mmped.trajectory.ragged import Floats, Ints
from mmped.trajectory.road import FARTHEST_M
from mmped.trajectory.scene import Scene, check_size


class Source(ABC):
    """A split of a dataset. Subclasses are dataclasses whose fields are a config's settings."""

    parts_per_shard: ClassVar[int] = 256

    @abstractmethod
    def files(self) -> list[Path]:
        """All that the scenes are read from. The cache is stale once one of them changes."""

    @abstractmethod
    def parts(self) -> Sequence[Any]:
        """The pieces that can be read side by side. Loads what they share, such as maps."""

    @abstractmethod
    def read(self, part: Any) -> list[Scene]:
        """One piece's scenes."""

    def scenes(self) -> list[Scene]:
        return [scene for part in self.parts() for scene in self.read(part)]


def find_files(folder: str | Path, ending: str) -> list[Path]:
    if not (found := parsing.find(Path(folder), ending)):
        cause = f'holds no {ending} file' if Path(folder).exists() else 'no such folder'
        raise InputError(f'{folder}: {cause}')
    return found


def by_first_appearance(ids: Any) -> tuple[Ints, Ints]:
    """The row where each agent first appears, and each row's agent."""
    _, first, agent = np.unique(ids, return_index=True, return_inverse=True)
    order = np.argsort(first)
    return first[order], np.argsort(order)[agent]


def on_grid(source: Path, agent: Ints, step: Ints, values: Floats, steps: int) -> Floats:
    """(agents, steps, ...) from one row for each sighting; NaN where there is none."""
    agents = int(agent.max(initial=-1)) + 1
    check_size(agents, steps, source)
    if not (np.abs(values) < FARTHEST_M).all():
        raise InputError(f'{source}: a position is missing, infinite or beyond 1e9 m')
    grid = np.full((agents, steps, *values.shape[1:]), np.nan)
    grid[agent, step] = values
    if (grid[agent, step] != values).any():
        raise InputError(f'{source}: an agent is in two places at one time')
    return grid
