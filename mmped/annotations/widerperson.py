"""WiderPerson: a list of image names beside `Annotations/<name>.jpg.txt`."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from mmped.annotations.record import Annotations, Floats, from_corners, repeat_index
from mmped.errors import InputError
from mmped.parsing import known_labels, parse_table, read_lines, require

CLASSES = {'pedestrian': 1, 'rider': 2, 'partly_visible': 3, 'ignore': 4, 'crowd': 5}


def read_widerperson(path: Path, people: Sequence[str] = ('pedestrian',)) -> Annotations:
    """`path` is `train.txt` or `val.txt`. Classes that are not in `people` are ignore regions."""
    counted = [CLASSES[name] for name in known_labels(path, people, CLASSES)]
    listed = {}
    for number, line in read_lines(path):
        name = line.strip().removesuffix('.jpg')
        file = path.parent / 'Annotations' / f'{name}.jpg.txt'
        if not file.is_file():
            raise InputError(f'{path}: line {number}: there is no {str(file)[:200]!r}')
        listed[name] = file
    ids = sorted(listed)
    tables = [_read_image(listed[name]) for name in ids]
    table = np.vstack([np.zeros((0, 5)), *tables])
    return Annotations.build(
        path,
        ids,
        [f'{name}.jpg' for name in ids],
        repeat_index([len(rows) for rows in tables]),
        from_corners(table[:, 1:]),
        ignore=~np.isin(table[:, 0], counted),
    )


def _read_image(path: Path) -> Floats:
    lines = read_lines(path)
    if not lines:
        raise InputError(f'{path}: line 1: expected the number of boxes')
    [[count]] = parse_table(path, lines[:1], (1,))
    table = parse_table(path, lines[1:], (5,))
    if count != len(table):
        raise InputError(f'{path}: line {lines[0][0]}: says {count:g} boxes, but has {len(table)}')
    require(path, lines[1:], np.isin(table[:, 0], list(CLASSES.values())), 'classes are 1 to 5')
    return table
