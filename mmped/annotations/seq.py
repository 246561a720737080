"""Frames straight from Caltech's `.seq` videos. `set06/V000.seq#29` names one, counted from 0."""

import re
import struct
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

from mmped.errors import InputError

MAGIC = 0xFEED
HEADER_BYTES = 1024
JPEG_AND_PNG = (102, 201, 1, 2)


class Index(NamedTuple):
    width: int
    height: int
    offsets: list[int]  # of each frame that the file holds whole


def split_frame_name(name: str | Path) -> tuple[Path, int] | None:
    """The video and the frame, or None for the name of an ordinary image."""
    parts = re.fullmatch(r'(.*\.seq)#(\d+)', str(name), re.IGNORECASE)
    return (Path(parts[1]), int(parts[2])) if parts else None


def read_frame(path: Path, frame: int) -> bytes:
    """One frame, still encoded."""
    offsets = read_index(path).offsets
    if frame >= len(offsets):
        raise InputError(f'{path}: has no frame {frame}; it holds {len(offsets)}')
    with path.open('rb') as file:
        return file.read(_number_at(file, offsets[frame]) - 4)


def read_index(path: Path) -> Index:
    status = path.stat()
    return _scan(path.absolute(), status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=512)
def _scan(path: Path, size: int, modified: int) -> Index:
    """`modified` is there so that a changed file is scanned again."""
    with path.open('rb', buffering=0) as file:
        header = file.read(HEADER_BYTES)
        if len(header) < HEADER_BYTES or _number_at(file, 0) != MAGIC:
            raise InputError(f'{path}: not a .seq video')
        width, height, _, _, _, encoding, frames = struct.unpack_from('<7I', header, 548)
        if encoding not in JPEG_AND_PNG:
            raise InputError(f'{path}: frames are in format {encoding}, not JPEG or PNG')
        # A frame is its length, the picture, and a time stamp, which some files pad with zeros.
        position, offsets = HEADER_BYTES, list[int]()
        stamp = 8 if _number_at(file, position + _number_at(file, position) + 8) else 16
        while len(offsets) < frames:
            length = _number_at(file, position)
            if length <= 4 or position + length > size:
                break
            offsets.append(position)
            position += length + stamp
    return Index(width, height, offsets)


def _number_at(file: BinaryIO, position: int) -> int:
    file.seek(position)
    return int.from_bytes(file.read(4), 'little')
