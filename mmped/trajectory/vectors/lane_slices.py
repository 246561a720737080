"""Cuts the lanes around an agent into short slices, and writes those as rows."""

from typing import NamedTuple

import numpy as np
import shapely

from mmped.errors import InputError
from mmped.trajectory import ragged
from mmped.trajectory.ragged import Bools, Floats, Ints
from mmped.trajectory.road import Flag, RoadMap, turn_sides
from mmped.trajectory.vectors.frame import AgentFrame

COLUMNS = 32
FLAGS = slice(20, 25)
X_COLUMNS = [15, 29, 31]
TURN_COLUMN = FLAGS.start + Flag.TURN
INDEX_COLUMN = 25

# nuScenes' field of view, in the agent's frame.
VIEW = np.array([[-50.0, -20.0], [50.0, 80.0]])
AREA_REACH_M = 80
LANE_REACH_M = 50
ARGOVERSE_VERTICES = 10
MAX_SLICES = 20_000  # around one agent; a benchmark has some hundreds


class Slices(NamedTuple):
    """S slices of up to n points, in an agent's frame. A shorter one repeats its last point."""

    points: Floats  # (S, n, 2)
    flags: Ints  # (S, n, 5)
    counts: Ints  # (S,)

    def thinned(self, stride: int) -> 'Slices':
        """Every so many points of each slice, and its last."""
        last = self.points.shape[1] - 1
        kept = np.minimum(np.arange(0, last + stride, stride), last)
        return Slices(self.points[:, kept], self.flags[:, kept], (self.counts - 2) // stride + 2)


NO_SLICES = Slices(np.zeros((0, 2, 2)), np.zeros((0, 2, len(Flag)), np.int8), np.zeros(0, int))


def in_view(points: Floats) -> Bools:
    x, y = points[..., 0], points[..., 1]
    return (x >= VIEW[0, 0]) & (x <= VIEW[1, 0]) & (y >= VIEW[0, 1]) & (y <= VIEW[1, 1])


def _padded(first: Ints, counts: Ints) -> Ints:
    return first[:, None] + np.minimum(np.arange(counts.max(initial=2)), counts[:, None] - 1)


def _checked(runs: Ints, road: RoadMap) -> Ints:
    if runs.sum() > MAX_SLICES:
        raise InputError(f'map {road.name}: over {MAX_SLICES:,} lane slices are near one agent')
    return runs


def cropped_slices(road: RoadMap, frame: AgentFrame, length: int) -> Slices:
    """nuScenes' way: the map's own points in view, in disjoint runs."""
    corners = frame.leave(VIEW[[[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1]])
    lanes = road.lanes_near(corners.min(0), corners.max(0))
    index = ragged.spans(road.starts[lanes], road.counts[lanes])
    lane = ragged.owners(road.counts[lanes])
    points = frame.enter(road.points[index])
    kept = in_view(points)
    counts = np.bincount(lane[kept], minlength=len(lanes))
    kept &= counts[lane] >= 2
    points, index, counts = points[kept], index[kept], counts[counts >= 2]

    first, lane = ragged.starts(counts), ragged.owners(counts)
    flags = road.flags[index]
    flags[:, Flag.INTERSECTION] = flags[first + counts // 2, Flag.INTERSECTION][lane]
    flags[:, Flag.TURN] = np.abs(flags[:, Flag.TURN]) * turn_sides(points, counts)[lane]
    if road.areas:
        _forget_far_areas(flags, road.points[index], road, frame)

    runs = _checked((counts + length - 2) // length, road)  # a remainder of one point is dropped
    lane, start = ragged.owners(runs), ragged.ranks(runs) * length
    sizes = np.minimum(counts[lane] - start, length)
    rows = _padded(first[lane] + start, sizes)
    return Slices(points[rows], flags[rows], sizes)


def _forget_far_areas(flags: Ints, world: Floats, road: RoadMap, frame: AgentFrame) -> None:
    """The view's corners reach past the square in which stop lines and crossings count."""
    far = np.abs(world - frame.origin).max(1) > AREA_REACH_M
    for flag, areas in road.area_index.items():
        doubtful = np.flatnonzero(far & (flags[:, flag] > 0))
        if len(doubtful):
            square = shapely.box(*frame.origin - AREA_REACH_M, *frame.origin + AREA_REACH_M)
            point, area = areas.query(shapely.points(world[doubtful]), 'within')
            flags[doubtful, flag] = -1
            flags[doubtful[point[shapely.intersects(areas.geometries[area], square)]], flag] = 1
    flags[:, Flag.CONTROL] = np.maximum(flags[:, Flag.CROSSING], flags[:, Flag.STOP_LINE])


def subdivided_slices(road: RoadMap, frame: AgentFrame, length: int) -> Slices:
    """Argoverse's way: whole lanes nearby, as the points that divide their edges into metres."""
    lanes = road.lanes_near(frame.origin - LANE_REACH_M, frame.origin + LANE_REACH_M)
    counts = road.counts[lanes]
    index = ragged.spans(road.starts[lanes], counts)
    vertices, first = frame.enter(road.points[index]), ragged.starts(counts)
    along = np.append(0, np.hypot(*np.diff(vertices, axis=0).T).cumsum())
    spacing = (along[first + counts - 1] - along[first]) / (counts - 1)
    # A map that is drawn at exactly a metre must not be halved by a rounding error.
    parts = np.maximum(np.ceil(spacing - 1e-9), 1).astype(int)

    interior = (counts - 1) * (parts - 1)
    as_drawn = interior <= length
    # A finely drawn lane is cut as well; Argoverse 1 has none.
    whole = as_drawn & (counts <= max(ARGOVERSE_VERTICES, length))
    total = np.where(as_drawn, counts, interior)
    runs = _checked(np.where(whole, 1, (total + length - 2) // length), road)

    lane = ragged.owners(runs)
    ends = np.minimum((ragged.ranks(runs) + 1) * length, total[lane] - 1)
    sizes = np.where(whole[lane], counts[lane], length)
    point = _padded(np.where(whole[lane], 0, ends - length), sizes)
    edge, step = np.divmod(point, np.where(as_drawn, 1, parts - 1)[lane, None])
    share = np.where(as_drawn[lane, None], 0, (step + 1) / parts[lane, None])
    before = first[lane, None] + edge
    start, end = vertices[before], vertices[before + (share > 0)]
    return Slices(start + (end - start) * share[..., None], road.flags[index[before]], sizes)


def lane_rows(slices: Slices) -> Floats:
    """(S, n − 1, 32): a row for each edge, and zeros after a slice's last."""
    points, edges = slices.points, slices.points.shape[1] - 1
    rows = np.zeros((len(points), edges, COLUMNS), np.float32)
    backwards = points[..., ::-1]  # y before x, as the released weights expect
    rows[:, 0, 14:16] = 2 * backwards[:, 0] - backwards[:, 1]
    rows[:, 1:, 14:16] = backwards[:, :-2]
    rows[..., FLAGS] = slices.flags[:, 1:]
    rows[..., 26] = np.arange(1, edges + 1)
    rows[..., 27] = 1
    rows[..., 28:30] = backwards[:, 1:]
    rows[..., 30:32] = backwards[:, :-1]
    rows[np.arange(1, edges + 1) >= slices.counts[:, None]] = 0
    return rows


def nearest_slices(points: Floats, future: Floats) -> Ints:
    """(T,): the slice with the point nearest to each step; the first of equals."""
    x, y = points.reshape(-1, 2).T
    squares = (future[:, :1] - x) ** 2 + (future[:, 1:] - y) ** 2
    return squares.argmin(1) // points.shape[1]
