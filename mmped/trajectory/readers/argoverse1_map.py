"""Argoverse 1's vector maps."""

import re
from pathlib import Path
from xml.parsers import expat

import numpy as np

from mmped import parsing
from mmped.errors import InputError
from mmped.trajectory.ragged import Floats
from mmped.trajectory.readers.source import find_files
from mmped.trajectory.road import FARTHEST_M, RoadMap, lane_flags

TURNS = {'RIGHT': 1, 'LEFT': -1, 'NONE': 0}


class CityMaps:
    """A ``map_files`` folder, whose maps are parsed once each."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._paths = {
            match[2].upper(): (
                path,
                path.with_name(f'{match[1]}_halluc_bbox_table.npy'),
                path.with_name(f'{match[1]}_tableidx_to_laneid_map.json'),
            )
            for path in find_files(folder, '.xml')
            if (match := re.match(r'pruned_argoverse_(([a-z]+)_\d+)_vector_map', path.name, re.I))
        }
        self._loaded: dict[str, RoadMap] = {}

    def files(self) -> list[Path]:
        return [path for paths in self._paths.values() for path in paths]

    def load_all(self) -> None:
        for name in self._paths:
            self.city(name)

    def city(self, name: str) -> RoadMap:
        if name not in self._paths:
            raise InputError(f'{self.folder}: holds no vector map of {name[:40]!r}')
        if name not in self._loaded:
            self._loaded[name] = read_map(name, *self._paths[name])
        return self._loaded[name]


class _Ways:
    """Collects the nodes and the lanes of a map's XML."""

    def __init__(self, path: Path) -> None:
        self.nodes: dict[str, tuple[float, float]] = {}
        self.lanes: dict[int, tuple[list[str], dict[str, str]]] = {}
        self._lane: tuple[list[str], dict[str, str]] = ([], {})
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.StartDoctypeDeclHandler = self._refuse_doctype
        try:
            parser.Parse(parsing.read_bytes(path).lstrip(), True)
        except (expat.ExpatError, ValueError, LookupError) as error:
            cause = f'no attribute {error}' if isinstance(error, KeyError) else error
            raise InputError(f'{path}: line {parser.CurrentLineNumber}: {cause}') from None

    def _element(self, name: str, attributes: dict[str, str]) -> None:
        if name == 'node':
            self.nodes[attributes['id']] = float(attributes['x']), float(attributes['y'])
        elif name == 'nd':
            self._lane[0].append(attributes['ref'])
        elif name == 'tag':
            self._lane[1][attributes['k'].lower()] = attributes['v'].upper()
        elif name == 'way':
            self._lane = self.lanes[int(attributes['lane_id'])] = ([], {})

    def _refuse_doctype(self, *_: object) -> None:
        raise ValueError('a map has no DOCTYPE, whose entities could expand without bound')


def _read_bounds(path: Path) -> Floats:
    try:
        # Mapped, so that a header cannot ask for more than the file holds.
        bounds = np.array(np.lib.format.open_memmap(path, 'r'), float)
    except Exception as error:  # NumPy parses the header as Python, and passes on any error
        raise InputError(f'{path}: not a table of boxes: {error}') from None
    if bounds.shape[1:] != (4,) or not np.isfinite(bounds).all():
        raise InputError(f'{path}: not a table of boxes: expected rows of four finite numbers')
    return bounds


def read_map(name: str, xml: Path, table: Path, table_ids: Path) -> RoadMap:
    """The lanes in the order of the table's rows, on which the released weights depend."""
    ways, bounds = _Ways(xml), _read_bounds(table)
    lane_ids = parsing.read_json(table_ids, dict[int, int])
    try:
        lanes = [ways.lanes[lane_ids[row]] for row in range(len(bounds))]
        points = np.array([ways.nodes[ref] for refs, _ in lanes for ref in refs]).reshape(-1, 2)
        turn = [TURNS[tags['turn_direction']] for _, tags in lanes]
        in_intersection = [tags['is_intersection'] == 'TRUE' for _, tags in lanes]
        controlled = [tags['has_traffic_control'] == 'TRUE' for _, tags in lanes]
    except KeyError as error:
        raise InputError(f'{xml}: lacks the row, lane, node, tag or turn {error}') from None
    counts = np.array([len(refs) for refs, _ in lanes], int)
    if (counts < 2).any() or not (np.abs(points) < FARTHEST_M).all():
        raise InputError(f'{xml}: a lane has fewer than two points, or one beyond 1e9 m')
    flags = lane_flags(counts, in_intersection, turn, controlled)
    return RoadMap(name, points, counts, flags, bounds)
