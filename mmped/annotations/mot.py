"""MOTChallenge sequences: `<sequence>/{img1, gt/gt.txt, seqinfo.ini}`."""

from configparser import ConfigParser
from configparser import Error as ConfigError
from pathlib import Path, PurePosixPath

import numpy as np

from mmped.annotations.record import Annotations, Floats
from mmped.errors import InputError
from mmped.parsing import parse_table, read_lines, require

PEDESTRIAN = 1
# On a vehicle, static, distractor, reflection, and MOT20's crowd.
IGNORED_CLASSES = (2, 7, 8, 12, 13)


def find_sequences(folder: Path) -> list[Path]:
    files = [*folder.glob('gt/gt.txt'), *folder.glob('*/gt/gt.txt')]
    return sorted(file.parents[1] for file in files)


def read_mot(path: Path) -> Annotations:
    """One sequence or a folder of them. An image's id is its file name without the suffix."""
    sequences = find_sequences(path)
    if not sequences:
        raise InputError(f'{path}: holds no sequence with a gt/gt.txt')
    names: list[PurePosixPath] = []
    sizes, tables = [], []
    for sequence in sequences:
        frames, size = _read_frames(sequence)
        table = _read_boxes(sequence / 'gt' / 'gt.txt', len(frames))
        table[:, 0] += len(names)
        tables.append(table)
        names += [PurePosixPath(*sequence.relative_to(path).parts, frame) for frame in frames]
        sizes += [size] * len(frames)
    table = np.vstack(tables)
    return Annotations.build(
        path,
        [str(name.with_suffix('')) for name in names],
        [str(name) for name in names],
        table[:, 0],
        table[:, 1:5],
        image_sizes=sizes,
        ignore=table[:, 5],
        visibility=table[:, 6],
    )


def _read_frames(sequence: Path) -> tuple[list[str], tuple[float, float]]:
    path = sequence / 'seqinfo.ini'
    if not path.exists():
        # MOT15 was first released without it.
        frames = sorted(f'img1/{file.name}' for file in sequence.glob('img1/[0-9]*.*'))
        return frames, (np.nan, np.nan)
    parser = ConfigParser(interpolation=None, inline_comment_prefixes='#;')
    try:
        parser.read_file((line.replace('"', '') for _, line in read_lines(path)), path.name)
        folder = parser.get('Sequence', 'imDir', fallback='') or 'img1'
        ending = parser.get('Sequence', 'imExt', fallback='') or '.jpg'
        length = parser.getint('Sequence', 'seqLength')
        size = parser.getfloat('Sequence', 'imWidth'), parser.getfloat('Sequence', 'imHeight')
    except (ConfigError, ValueError) as error:
        raise InputError(f'{path}: {" ".join(str(error).split())}') from None
    if length > 999_999:
        raise InputError(f'{path}: seqLength {length} is past the six digits of a frame name')
    return [f'{folder}/{frame:06d}{ending}' for frame in range(1, length + 1)], size


def _read_boxes(path: Path, frames: int) -> Floats:
    """Rows of frame and box, both from 0, then the ignore flag and visibility."""
    lines = read_lines(path)
    table = parse_table(path, lines, (6, 7, 9, 10))
    exists = np.isin(table[:, 0], np.arange(1, frames + 1))
    require(path, lines, exists, f'the sequence has frames 1 to {frames}')
    table = table[np.lexsort(table.T[::-1])]

    ignore = table[:, 6] == 0 if table.shape[1] > 6 else np.zeros(len(table), bool)
    kind = np.full(len(table), PEDESTRIAN)
    visibility = np.full(len(table), np.nan)
    # MOT15 has ten columns, and world coordinates where later years have class and visibility.
    if table.shape[1] == 9:
        kind = np.where(table[:, 7] < 0, PEDESTRIAN, table[:, 7])
        visibility = np.where(table[:, 8] < 0, np.nan, table[:, 8])
    rows = np.column_stack(
        [table[:, [0, 2, 3]] - 1, table[:, 4:6], ignore | (kind != PEDESTRIAN), visibility]
    )
    return rows[np.isin(kind, (PEDESTRIAN, *IGNORED_CLASSES))]
