"""The lanes of a city or of one scene."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike

from mmped.errors import InputError
from mmped.trajectory import ragged
from mmped.trajectory.ragged import Floats, Ints

TURN_RADIUS_M = 100
FARTHEST_M = 1e9
MAX_LANE_POINTS = 5_000_000  # 5,000 km of lanes, several times a benchmark's largest city


class Flag(IntEnum):
    """The columns of :attr:`RoadMap.flags`. A turn is +1 right, −1 left or 0; the rest are ±1."""

    CROSSING = 0
    STOP_LINE = 1
    INTERSECTION = 2
    TURN = 3
    CONTROL = 4


@dataclass(frozen=True, eq=False)
class RoadMap:
    """Centrelines in metres, in the frame of the scenes that use them.

    Attributes:
        name: the same for equal maps of one dataset, and only for them.
        points: (P, 2), lane after lane, each in its driving direction.
        counts: (L,), the points of each lane: two or more.
        flags: (P, 5); see :class:`Flag`. Zero where the map has no such layer.
        bounds: (L, 4), the corners of a box around each lane.
        areas: the polygons behind the crossing and stop-line flags, as WKB.
    """

    name: str
    points: np.ndarray
    counts: np.ndarray
    flags: np.ndarray
    bounds: np.ndarray
    areas: dict[Flag, list[bytes]] = field(default_factory=dict)

    @classmethod
    def from_centrelines(
        cls, lanes: Sequence[ArrayLike], in_intersection: ArrayLike = False, name: str = ''
    ) -> 'RoadMap':
        """A map from (n, 2) polylines, with points set a metre apart and turns read off them."""
        lines = [_checked(lane, number) for number, lane in enumerate(lanes)]
        along = [np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum()) for line in lines]
        if sum(metres[-1] + 2 for metres in along) > MAX_LANE_POINTS:
            raise InputError(f'the lanes are longer than the limit of {MAX_LANE_POINTS:,} m')
        lines = [_every_metre(line, metres) for line, metres in zip(lines, along, strict=True)]
        points = np.concatenate([np.zeros((0, 2)), *lines])
        counts = np.array([len(line) for line in lines], int)
        flags = lane_flags(counts, in_intersection, turns(points, counts), controlled=False)
        return cls(name, points, counts, flags, lane_bounds(points, counts))

    @cached_property
    def starts(self) -> Ints:
        return ragged.starts(self.counts)

    @cached_property
    def _lane_index(self) -> shapely.STRtree:
        return shapely.STRtree(shapely.box(*self.bounds.T))

    @cached_property
    def area_index(self) -> dict[Flag, shapely.STRtree]:
        return {flag: shapely.STRtree(shapely.from_wkb(wkb)) for flag, wkb in self.areas.items()}

    def lanes_near(self, low: Floats, high: Floats) -> Ints:
        """The lanes whose bounds meet that box, in the map's order."""
        return np.sort(self._lane_index.query(shapely.box(*low, *high)))


def _checked(lane: ArrayLike, number: int) -> Floats:
    try:
        line = np.asarray(lane, float)
    except (TypeError, ValueError):
        line = np.zeros(0)
    if line.shape[1:] != (2,) or len(line) < 2 or not np.isfinite(line).all():
        raise InputError(f'lane {number} is not two or more finite (x, y) points')
    return line


def _every_metre(line: Floats, along: Floats) -> Floats:
    wanted = np.linspace(0, along[-1], max(int(np.ceil(along[-1])) + 1, 2))
    return np.column_stack([np.interp(wanted, along, axis) for axis in line.T])


def lane_bounds(points: Floats, counts: Ints) -> Floats:
    first = ragged.starts(counts)
    return np.hstack([np.minimum.reduceat(points, first), np.maximum.reduceat(points, first)])


def lane_flags(counts: Ints, in_intersection: Any, turn: Any, controlled: Any) -> Ints:
    """The flags of each point, from those of its lane."""
    flags = np.zeros((len(counts), len(Flag)), np.int8)
    flags[:, Flag.INTERSECTION] = np.where(in_intersection, 1, -1)
    flags[:, Flag.TURN] = turn
    flags[:, Flag.CONTROL] = np.where(controlled, 1, -1)
    return np.repeat(flags, counts, axis=0)


def cross(a: Floats, b: Floats) -> Floats:
    """Positive where ``b`` points left of ``a``."""
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def turn_sides(points: Floats, counts: Ints) -> Ints:
    """+1 where a lane ends to the right of the way it sets out, else −1."""
    first = ragged.starts(counts)
    start, second, last = points[first], points[first + 1], points[first + counts - 1]
    return np.where(cross(second - start, last - start) < 0, 1, -1)


def turns(points: Floats, counts: Ints) -> Ints:
    """Each lane's side, or 0 where the circle through its ends and its apex is a wide one."""
    first, lane = ragged.starts(counts), ragged.owners(counts)
    chords = points[first + counts - 1] - points[first]
    chord = np.hypot(*chords.T)
    areas = np.abs(cross(chords[lane], points - points[first][lane]))
    height = np.maximum.reduceat(areas, first) / np.maximum(chord, 1e-9)
    curved = chord**2 / 4 + height**2 < 2 * height * TURN_RADIUS_M
    return curved * turn_sides(points, counts)
