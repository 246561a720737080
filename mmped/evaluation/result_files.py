"""Reads detections: COCO results, CrowdHuman JSON lines and Caltech result folders."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, repeat
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
from msgspec import Struct

from mmped import parsing
from mmped.annotations.caltech import split_frame_id
from mmped.annotations.record import Annotations, Floats, ImageId, Ints, repeat_index
from mmped.errors import InputError
from mmped.evaluation.assignment import run_starts
from mmped.evaluation.box_format import check_box_format
from mmped.evaluation.detections import PART_KEYS, Detections
from mmped.parsing import NO_BOX, Box, as_boxes, box_column, column

UNKNOWN = -1


class Result(Struct, gc=False):
    image_id: ImageId
    bbox: Box
    score: float
    category_id: int | None = None
    file_name: str = ''
    image_size: tuple[float, float] | None = None
    vbox: Box | None = None
    hbox: Box | None = None


class Found(Struct, gc=False):
    box: Box
    score: float
    tag: int | str | None = None
    vbox: Box | None = None
    hbox: Box | None = None


class Image(Struct, gc=False):
    ID: ImageId
    dtboxes: list[Found]
    width: float = np.nan
    height: float = np.nan


def read_detections(path: str | Path, annotations: Annotations, box: str = 'full') -> Detections:
    """The detections in a file or folder, for the images of `annotations`.

    With `box` as 'visible' or 'head', they are the file's `vbox` or `hbox`, if it has any.
    """
    path = Path(path)
    if not path.exists():
        raise InputError(f'{path}: no such file or folder')
    # All three kinds of file go by `.json`, so only the content tells them apart.
    start = b'' if path.is_dir() else parsing.read_bytes(path, start_only=True).lstrip()
    if path.is_dir():
        detections = _read_caltech(path, annotations)
    elif start.startswith(b'{'):
        detections = _read_crowdhuman(path, parsing.read_json_lines(path, Image), annotations, box)
    elif b'"dtboxes"' in start:
        # MMDetection writes the same records as one list.
        detections = _read_crowdhuman(
            path, [parsing.read_json(path, list[Image])], annotations, box
        )
    else:
        detections = _read_coco(path, annotations, box)
    check_box_format(annotations, detections)
    return detections


def _positions(annotations: Annotations) -> dict[ImageId, int]:
    """By id, whether written as a number or as text."""
    positions: dict[ImageId, int] = {}
    for image, name in enumerate(annotations.image_ids):
        positions[name] = image
        positions.setdefault(str(name), image)
        if str(name).isdecimal():
            positions.setdefault(int(name), image)
    return positions


def _unknown_image(record: str, name: ImageId, annotations: Annotations) -> InputError:
    return InputError(
        f'{record}: unknown image {name!r}; those of {annotations.source} '
        f'look like {annotations.image_ids[0]!r}'
    )


def _read_coco(path: Path, annotations: Annotations, box: str) -> Detections:
    results = parsing.read_json(path, list[Result])
    names: Sequence[ImageId]
    # Ids are the writer's own numbering where it did not see the annotations; file names are not.
    if results and all(result.file_name for result in results):
        names = [result.file_name for result in results]
        positions = _positions_by_file(annotations, set(names))
    else:
        names = [result.image_id for result in results]
        positions = _positions(annotations)
    image_index = _look_up(names, positions)
    if (image_index == UNKNOWN).any():
        row = int(image_index.argmin())
        raise _unknown_image(f'{path}: record {row + 1}', names[row], annotations)

    sizes = np.full((len(annotations), 2), np.nan)
    for row in run_starts(image_index) if results and results[0].image_size else ():
        sizes[image_index[row]] = results[row].image_size or np.nan
    labels = _labels(path, [result.category_id for result in results], annotations)
    boxes, scores = box_column(results, 'bbox'), column(results, 'score')
    detections = Detections(str(path), image_index, boxes, scores, labels, sizes)
    return _of_known_classes(_of_kind(detections, box, _parts(results, box)))


def _parts(records: Sequence[Result | Found], box: str) -> Floats:
    key = PART_KEYS.get(box)
    return as_boxes([getattr(record, key) or NO_BOX for record in records] if key else [])


def _of_kind(detections: Detections, box: str, parts: Floats) -> Detections:
    given: dict[str, Any] = {} if np.isnan(parts).all() else {box: parts}
    return replace(detections, **given).select(box)


def _look_up(keys: Sequence, table: dict) -> Ints:
    return np.fromiter(map(table.get, keys, repeat(UNKNOWN)), np.int64, len(keys))


def _of_known_classes(detections: Detections) -> Detections:
    known = detections.labels != UNKNOWN
    return detections if known.all() else detections.take(known)


def _positions_by_file(annotations: Annotations, names: set) -> dict[ImageId, int]:
    """A name stands for the one image whose path ends with it, or with whose path it ends."""
    by_last_part = defaultdict(list)
    for image, file_name in enumerate(annotations.file_names):
        parts = PurePosixPath(file_name).parts[::-1]
        by_last_part[parts[:1]].append((image, parts))
    positions = {}
    for name in names:
        parts = PurePosixPath(name.replace('\\', '/')).parts[::-1]
        fitting = [
            image
            for image, known in by_last_part[parts[:1]]
            if known[: len(parts)] == parts[: len(known)]
        ]
        if len(fitting) == 1:
            positions[name] = fitting[0]
    return positions


def _labels(path: Path, categories: Sequence[int | str | None], annotations: Annotations) -> Ints:
    """Each detection's class. Other categories, as of a detector of 80 classes, are UNKNOWN."""
    known: dict[int | str | None, int] = {}
    for label, name in enumerate(annotations.classes):
        known[name] = known[annotations.category_ids[label]] = label
    if len(annotations.classes) == 1:
        known[None] = 0
    present = set(categories)
    if present and (present.isdisjoint(known) or None in present - known.keys()):
        row = next(row for row, category in enumerate(categories) if category not in known)
        wanted = ', '.join(map(str, annotations.category_ids))
        raise InputError(
            f'{path}: record {row + 1}: category {categories[row]!r}, '
            f'but {annotations.source} has {wanted}'
        )
    return _look_up(categories, known)


def _read_crowdhuman(
    path: Path, batches: Iterable[list[Image]], annotations: Annotations, box: str
) -> Detections:
    positions = _positions(annotations)
    sizes = np.full((len(annotations), 2), np.nan)
    counts: dict[int, int] = {}
    boxes, parts, scores, tags = [], [], [], []
    for images in batches:
        for image in images:
            if image.ID not in positions:
                raise _unknown_image(str(path), image.ID, annotations)
            if positions[image.ID] in counts:
                raise InputError(f'{path}: image {image.ID!r} is listed twice')
            if image.width <= 0 or image.height <= 0:
                raise InputError(f'{path}: image {image.ID!r} has no positive width and height')
            counts[positions[image.ID]] = len(image.dtboxes)
            sizes[positions[image.ID]] = image.width, image.height
        found = list(chain.from_iterable(image.dtboxes for image in images))
        boxes.append(box_column(found, 'box'))
        parts.append(_parts(found, box))
        scores.append(column(found, 'score'))
        # With one class, the official code disregards tags.
        if len(annotations.classes) > 1:
            tags += [each.tag for each in found]
    image_index = np.array(list(counts), np.int64)[repeat_index(list(counts.values()))]
    labels = _labels(path, tags, annotations) if tags else np.zeros_like(image_index)
    detections = Detections(
        str(path), image_index, np.vstack(boxes), np.concatenate(scores), labels, sizes
    )
    return _of_known_classes(_of_kind(detections, box, np.vstack(parts)))


def _read_caltech(folder: Path, annotations: Annotations) -> Detections:
    videos: dict[str, dict[int, int]] = defaultdict(dict)
    source = f'{folder} is read as Caltech results, but in {annotations.source}'
    for image, name in enumerate(annotations.image_ids):
        video, frame = split_frame_id(name, source)
        videos[video.lower()][frame + 1] = image
    sets = {video.split('/')[0] for video in videos}

    tables = []
    read: dict[str, Path] = {}
    for path in parsing.find(folder, '.txt'):
        video = f'{path.parent.name}/{parsing.stem(path)}'.lower()
        # Published results hold the training sets too, and notes.
        if path.parent.name.lower() not in sets or not re.fullmatch(r'set\d+/v\d+', video):
            continue
        if video not in videos:
            raise InputError(f'{path}: {annotations.source} has no such video')
        if video in read:
            raise InputError(f'{path}: the same video as {read[video]}; name one detector a folder')
        read[video] = path
        tables.append(_read_video(path, videos[video]))
    if not tables:
        raise InputError(f'{folder}: holds no result file such as {min(sets)}/V000.txt')
    table = np.vstack(tables)
    image_index = table[:, 0].astype(np.int64)
    labels = np.zeros_like(image_index)
    return Detections(str(folder), image_index, table[:, 1:5], table[:, 5], labels)


def _read_video(path: Path, images: dict[int, int]) -> np.ndarray:
    """Rows of image, box and score. `images` goes from frame, counted from 1, to position."""
    lines = parsing.read_lines(path)
    table = parsing.parse_table(path, lines, (6,))
    frames = table[:, 0]
    known = np.array(sorted(images))
    parsing.require(path, lines, (frames >= 1) & (frames % 1 == 0), 'frames count from 1')
    parsing.require(path, lines, frames < known[-1] + known[0], 'the video has no such frame')
    parsing.require(path, lines, table[:, 3:5].min(axis=1) >= 0, 'negative width or height')
    nearest = np.searchsorted(known[:-1], frames)
    scored = known[nearest] == frames
    if len(frames) and not scored.any() and np.isin(frames + 1, known).all():
        parsing.require(path, lines, scored, 'frames count from 1, not from 0')
    table[:, 0] = np.array([images[frame] for frame in known.tolist()])[nearest]
    return table[scored]
