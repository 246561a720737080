"""nuScenes' map expansion."""

from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
import shapely

from mmped import parsing
from mmped.errors import InputError
from mmped.trajectory import ragged
from mmped.trajectory.ragged import Floats, Ints
from mmped.trajectory.road import MAX_LANE_POINTS, Flag, RoadMap, lane_bounds, lane_flags, turns

BEND = {'L': 1, 'S': 0, 'R': -1}
Length = Annotated[float, msgspec.Meta(ge=-1e-3, le=1e5)]


class _Node(msgspec.Struct, gc=False):
    token: str
    x: float
    y: float


class _Hole(msgspec.Struct):
    node_tokens: list[str]


class _Polygon(msgspec.Struct):
    token: str
    exterior_node_tokens: list[str]
    holes: list[_Hole]


class _Record(msgspec.Struct):
    token: str
    polygon_token: str
    is_intersection: bool = False


class _Path(msgspec.Struct):
    start_pose: tuple[float, float, float]
    shape: Annotated[str, msgspec.Meta(pattern=r'^[LSR]{3}\Z')]
    radius: Annotated[float, msgspec.Meta(gt=0)]
    segment_length: tuple[Length, Length, Length]


class _Expansion(msgspec.Struct):
    node: list[_Node]
    polygon: list[_Polygon]
    lane: list[_Record]
    lane_connector: list[_Record]
    stop_line: list[_Record]
    ped_crossing: list[_Record]
    road_segment: list[_Record]
    arcline_path_3: dict[str, list[_Path]]


def _sample_paths(paths: list[_Path], source: Path) -> tuple[Floats, Ints]:
    """Points at most a metre apart along paths of three arcs or straights, and their counts."""
    lengths = np.array([path.segment_length for path in paths]).reshape(-1, 3)
    counts = np.maximum(np.ceil(lengths.sum(1)).astype(int) + 1, 2)
    if counts.sum() > MAX_LANE_POINTS:
        raise InputError(f'{source}: the lanes are longer than the limit of {MAX_LANE_POINTS:,} m')
    curvatures = np.array([[BEND[part] / path.radius for part in path.shape] for path in paths])
    own = ragged.owners(counts)
    x, y, yaw = np.array([path.start_pose for path in paths]).reshape(-1, 3)[own].T
    left = ragged.ranks(counts) * (lengths.sum(1) / (counts - 1))[own]
    for length, curvature in zip(lengths[own].T, curvatures.reshape(-1, 3)[own].T, strict=True):
        driven = np.minimum(left, length)
        turned = driven * curvature
        chord = driven * np.sinc(turned / (2 * np.pi))
        x, y = x + chord * np.cos(yaw + turned / 2), y + chord * np.sin(yaw + turned / 2)
        yaw, left = yaw + turned, left - driven
    return np.column_stack([x, y]), counts


def _layers(expansion: _Expansion, *layers: list[_Record]) -> list[list[shapely.Polygon]]:
    nodes = {node.token: (node.x, node.y) for node in expansion.node}
    polygons = {polygon.token: polygon for polygon in expansion.polygon}

    def shape(record: _Record) -> shapely.Polygon:
        polygon = polygons[record.polygon_token]
        holes = [[nodes[token] for token in hole.node_tokens] for hole in polygon.holes]
        outside = [nodes[token] for token in polygon.exterior_node_tokens]
        if len(outside) < 3:
            return shapely.Polygon()
        return shapely.Polygon(outside, [hole for hole in holes if len(hole) >= 3])

    return [[shape(record) for record in layer] for layer in layers]


def _first_around(points: Floats, shapes: list[shapely.Polygon]) -> Ints:
    """For each point, the first shape that it is strictly inside, or ``len(shapes)``."""
    first = np.full(len(points), len(shapes))
    point, shape = shapely.STRtree(shapes).query(shapely.points(points))
    inside = shapely.contains_xy(np.array(shapes, object)[shape], *points[point].T)
    np.minimum.at(first, point[inside], shape[inside])
    return first


def read_map(path: Path) -> RoadMap:
    expansion = parsing.read_json(path, _Expansion)
    try:
        segments, crossings, stop_lines = _layers(
            expansion, expansion.road_segment, expansion.ped_crossing, expansion.stop_line
        )
    except KeyError as error:
        raise InputError(f'{path}: lacks the polygon or node {error}') from None
    records = expansion.lane + expansion.lane_connector
    lanes = [paths for lane in records if (paths := expansion.arcline_path_3.get(lane.token))]
    points, per_path = _sample_paths([path for paths in lanes for path in paths], path)
    counts = np.add.reduceat(per_path, ragged.starts(np.array(list(map(len, lanes)), int)))

    flags = lane_flags(counts, False, turns(points, counts), False)
    junction = np.array([segment.is_intersection for segment in expansion.road_segment] + [False])
    flags[junction[_first_around(points, segments)], Flag.INTERSECTION] = 1
    areas = {Flag.CROSSING: crossings, Flag.STOP_LINE: stop_lines}
    for flag, shapes in areas.items():
        inside = _first_around(points, shapes) < len(shapes)
        flags[:, flag] = np.where(inside, 1, -1)
        flags[inside, Flag.CONTROL] = 1
    as_wkb = {flag: [shape.wkb for shape in shapes] for flag, shapes in areas.items()}
    return RoadMap(path.stem, points, counts, flags, lane_bounds(points, counts), as_wkb)
