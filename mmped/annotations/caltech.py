"""Caltech's `.vbb` videos and per-frame text files, and the other sets in those formats.

A frame's id is like `set06_V000_I00029`, with the frame counted from 0.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from mmped import parsing
from mmped.annotations.matlab import open_mat
from mmped.annotations.record import Annotations, Bools, Floats, ImageId, area, repeat_index
from mmped.errors import InputError

LABELS = ('person', 'person?', 'people', 'ignore')  # any other, such as person-fa, is dropped
SPLITS = {'train': range(6), 'test': range(6, 11)}
IN_SEQ = '{set}/{video}.seq#{frame}'
FRAME_ID = re.compile(r'(set\d+)[_/](V\d+)[_/]I(\d+)$', re.IGNORECASE)
SET = re.compile(r'set(\d+)', re.IGNORECASE)
AFTER_LABEL = re.compile(r'[\s,;]+|$')

Sets = str | int | Sequence[int] | None


def split_frame_id(name: ImageId, source: str) -> tuple[str, int]:
    """`set06_V000_I00029` gives `set06/V000` and 29."""
    parts = FRAME_ID.search(str(name))
    if not parts:
        raise InputError(f'{source}: image {name!r} is not named like set06_V000_I00029')
    return f'{parts[1]}/{parts[2]}', int(parts[3])


def read_caltech(
    path: Path,
    sets: Sets = None,
    step: int = 30,
    people: Sequence[str] = ('person',),
    file_name: str = IN_SEQ,
) -> Annotations:
    """The original annotations, `setNN/VNNN.vbb`, at frames step - 1, 2 step - 1 and so on.

    `sets` is 'train', 'test' or set numbers. Labels that are not in `people` are ignore regions.
    `file_name` may instead name extracted frames: '{set}/{video}/I{frame:05d}.jpg'.
    """
    people = _check_options(path, step, people)
    videos = parsing.find(path, '.vbb')
    names = [f'{video.absolute().parent.name}_{parsing.stem(video)}' for video in videos]
    frames = {
        f'{names[position]}_I{frame:05d}': objects
        for position in _in_sets(path, names, sets)
        for frame, objects in _read_vbb(videos[position], step).items()
    }
    labels = [label for objects in frames.values() for label, _ in objects]
    boxes = [both for objects in frames.values() for _, both in objects]
    full, visible = np.hsplit(np.array(boxes, float).reshape(-1, 8), 2)
    occluded = np.count_nonzero(visible, axis=1) > 0
    visible = np.where(occluded[:, None], visible, full)
    ignore = ~_among(labels, people)
    return _build(path, frames, file_name, full, visible=visible, occluded=occluded, ignore=ignore)


def read_caltech_text(
    path: Path,
    sets: Sets = None,
    step: int = 1,
    people: Sequence[str] = ('person', 'person?'),
    file_name: str = IN_SEQ,
) -> Annotations:
    """One text file a frame, as the new annotations come, read as CSP and Pedestron score them.

    The options are those of `read_caltech`; `step` thins out the frames that have a file.
    """
    people = _check_options(path, step, people)
    found = {_frame_id(file): file for file in parsing.find(path, '.txt')}
    ids = sorted(name for name in found if (int(name[name.rindex('I') + 1 :]) + 1) % step == 0)
    frames = {ids[at]: _text_rows(found[ids[at]]) for at in _in_sets(path, ids, sets)}
    labels = [label for rows in frames.values() for label, _ in rows]
    lines = [line for rows in frames.values() for _, line in rows]
    try:
        table = parsing.parse_table(path, lines, (11,))
    except InputError:
        # One parse is much faster than thousands, but cannot name the file.
        for name, rows in frames.items():
            parsing.parse_table(found[name], [line for _, line in rows], (11,))
        raise
    # MATLAB reads them as integers, rounding halves away from zero.
    table = np.trunc(table + np.copysign(0.5, table))

    full, visible = table[:, :4], table[:, 5:9]
    occluded = (table[:, 4] != 0) & visible.any(axis=1)
    visible = np.where(occluded[:, None], visible, full)
    hidden = occluded & (visible == full).all(axis=1)
    return _build(
        path,
        frames,
        file_name,
        full,
        visible=visible,
        visibility=np.where(hidden, 0, area(visible) / np.maximum(area(full), 1)),
        occluded=occluded,
        ignore=~_among(labels, people) | (table[:, 9] != 0),
    )


def _build(
    path: Path, frames: dict[str, list], file_name: str, full: Floats, **columns: Any
) -> Annotations:
    """`frames` holds each frame's objects, as pairs that start with the label."""
    ids = list(frames)
    image_index = repeat_index([len(objects) for objects in frames.values()])
    names = _file_names(path, ids, file_name)
    record = Annotations.build(path, ids, names, image_index, full, **columns)
    labels = [label for objects in frames.values() for label, _ in objects]
    return record.take_boxes(_among(labels, LABELS))


def _among(labels: Sequence[str], wanted: Sequence[str]) -> Bools:
    return np.array([label in wanted for label in labels], bool)


def _check_options(path: Path, step: int, people: Sequence[str]) -> list[str]:
    if not isinstance(step, int) or step < 1:
        raise InputError(f'{path}: step must be a whole number from 1, not {step!r}')
    return parsing.known_labels(path, people, LABELS)


def _read_vbb(path: Path, step: int) -> dict[int, list[tuple[str, tuple[float, ...]]]]:
    """For each chosen frame, each object's label, and its full and visible box in one row."""
    frames: dict[int, list] = {}
    with open_mat(path, "one of Caltech's .vbb files") as variables:
        [[lists, names]] = variables['A'].fields('objLists', 'objLbl')
        labels = dict(enumerate((name.text() for name in names.cells()), 1))
        chosen = slice(step - 1, None, step)
        for frame, objects in zip(range(lists.size)[chosen], lists.cells(chosen), strict=True):
            frames[frame] = []
            for track, full, visible in objects.fields('id', 'pos', 'posv'):
                both = full.numbers() + (visible.numbers() or (0, 0, 0, 0))
                if len(both) != 8:
                    raise InputError(f'{path}: frame {frame}: a box is not four numbers')
                frames[frame].append((labels[int(track.numbers()[0])], both))
    return frames


def _frame_id(file: Path) -> str:
    # Some copies name the file after its image, as in I00029.jpg.txt.
    name = file.name.partition('.')[0]
    parts = FRAME_ID.search(name) or FRAME_ID.search(f'{file.absolute().parent.as_posix()}/{name}')
    if not parts:
        raise InputError(f'{file}: not named like set06_V000_I00029.txt or set06/V000/I00029.txt')
    return f'{parts[1].lower()}_{parts[2].upper()}_I{int(parts[3]):05d}'


def _text_rows(path: Path) -> list[tuple[str, tuple[int, str]]]:
    """Each object's label, and the rest of its line."""
    rows = []
    lines = parsing.read_lines(path)
    if not lines:
        raise InputError(f'{path}: line 1: empty, without even the % header')
    for number, line in lines:
        if line.lstrip(' "').startswith('%'):
            continue
        label, numbers = AFTER_LABEL.split(line.strip(), maxsplit=1)
        label = parsing.plain(label)
        if not label[:1].isalpha() or not numbers:
            raise InputError(f'{path}: line {number}: expected a label and 11 numbers')
        rows.append((label, (number, numbers)))
    return rows


def _in_sets(path: Path, names: Sequence[str], sets: Sets) -> list[int]:
    """The positions of the names that belong to those sets."""
    if not names:
        raise InputError(f'{path}: holds no annotation files')
    numbers = [int(found[1]) if (found := SET.match(name)) else -1 for name in names]
    present = set(numbers)
    if sets is None:
        if all(present.intersection(split) for split in SPLITS.values()):
            raise InputError(f"{path}: holds training and test sets; give sets='train' or 'test'")
        return list(range(len(names)))
    if isinstance(sets, str):
        wanted = present.intersection(SPLITS.get(sets, ()))
    else:
        wanted = set(parsing.as_list(sets))
    if not wanted or wanted - present:
        raise InputError(f'{path}: has sets {sorted(present)}, not {sets!r}')
    return [position for position, number in enumerate(numbers) if number in wanted]


def _file_names(path: Path, ids: Sequence[str], pattern: str) -> list[str]:
    parts = (name.rsplit('_', 2) for name in ids)
    try:
        return [pattern.format(set=s, video=v, frame=int(frame[1:])) for s, v, frame in parts]
    except (LookupError, ValueError, AttributeError):
        raise InputError(
            f'{path}: file_name {pattern!r} may use only {{set}}, {{video}} and {{frame}}'
        ) from None
