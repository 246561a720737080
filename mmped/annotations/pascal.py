"""PASCAL Annotation Version 1.00, the text format of INRIA Person and Penn-Fudan."""

import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from mmped.annotations.record import Annotations, repeat_index
from mmped.errors import InputError
from mmped.parsing import Box, fields, find, plain, read_lines, stem


class Image(NamedTuple):
    file_name: str
    size: list[float]
    people: list[Box]


def read_pascal(path: Path) -> Annotations:
    """A folder of such files. Objects labelled `PASperson…` are people, and the rest background.

    File names keep their last folder, as in `pos/crop001001.png` and `PNGImages/FudanPed00001.png`.
    """
    found = find(path, '.txt')
    images = [_read_image(file) for file in found]
    return Annotations.build(
        path,
        [stem(file) for file in found],
        [image.file_name for image in images],
        repeat_index([len(image.people) for image in images]),
        [box for image in images for box in image.people],
        image_sizes=[image.size for image in images],
    )


def _read_image(path: Path) -> Image:
    file_name, size, stated = '', [], None
    people, objects, number = [], 0, 1
    for number, line in read_lines(path):
        key, _, value = line.partition(':')
        key = plain(key)
        if key.startswith('image filename'):
            parts = PurePosixPath(value.strip().strip('"').replace('\\', '/')).parts
            file_name = '/'.join(parts[-2:])
        elif key.startswith('image size'):
            size = _numbers(path, number, value, 3)[:2]
        elif key.startswith('objects with ground truth'):
            [stated] = _numbers(path, number, value.partition('{')[0], 1)
        elif key.startswith('bounding box'):
            objects += 1
            left, top, right, bottom = _numbers(path, number, value, 4)
            if value.count('(') != value.count(')'):
                raise InputError(f'{path}: line {number}: the box is cut short')
            # Pixels count from 1, and both corners are inside the box.
            if 'person' in key:
                people.append((left - 1, top - 1, right - left + 1, bottom - top + 1))
    if not file_name or not size or stated is None:
        raise InputError(f"{path}: line {number}: ends without the image's name, size and objects")
    if stated != objects:
        raise InputError(f'{path}: line {number}: ends after {objects} of {stated:g} objects')
    return Image(file_name, size, people)


def _numbers(path: Path, number: int, text: str, count: int) -> list[float]:
    try:
        numbers = [float(each) for each in fields(re.sub(r'\)\s*-|[()xX]', ' ', text))]
    except ValueError:
        numbers = []
    if len(numbers) != count:
        raise InputError(f'{path}: line {number}: expected {count} numbers in {text.strip()!r:.80}')
    return numbers
