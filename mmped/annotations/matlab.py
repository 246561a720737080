"""The part of MATLAB's version 5 files that CityPersons and Caltech use, decoded on demand.

Caltech scores one frame in thirty. `scipy.io.loadmat` has to build them all, which takes several
times as long as the whole evaluation; here an unwanted frame costs one jump.
"""

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from math import prod
from pathlib import Path

from mmped.errors import InputError
from mmped.parsing import MAX_BYTES, read_bytes

HEADER_BYTES = 128
MAX_DIMENSIONS = 32
COMPRESSED, UTF8 = 15, 16
# The `struct` code of each type of element. Text comes as 16 to 18, or as plain integers.
CODES = dict(zip((1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18), 'bBhHiIfdqQBHI', strict=True))
SIZES = {kind: struct.calcsize(f'<{code}') for kind, code in CODES.items()}
read_tag = struct.Struct('<II').unpack_from


def _element(data: bytes, position: int) -> tuple[int, int, int, int]:
    """An element's type, the start and length of its content, and where the next one is."""
    kind, length = read_tag(data, position)
    if kind >> 16:  # up to four bytes, packed into the tag
        return kind & 0xFFFF, position + 4, kind >> 16, position + 8
    return kind, position + 8, length, position + 8 + (length + 7 & ~7)


class Array:
    """A numeric, character, cell or struct array. Items come in MATLAB's column-major order."""

    def __init__(self, data: bytes, position: int) -> None:
        self._data = data
        self._content = self.size = 0
        if read_tag(data, position)[1]:
            # After the tag and the flags come the shape and the name.
            _, start, length, name = _element(data, position + 24)
            if length > 4 * MAX_DIMENSIONS:
                raise ValueError('too many dimensions')
            self.size = prod(struct.unpack_from(f'<{length // 4}I', data, start))
            _, self._name, self._name_length, self._content = _element(data, name)

    @property
    def name(self) -> str:
        return self._data[self._name : self._name + self._name_length].decode()

    def numbers(self) -> tuple[float, ...]:
        if not self.size:
            return ()
        kind, start, length, _ = _element(self._data, self._content)
        return struct.unpack_from(f'<{length // SIZES[kind]}{CODES[kind]}', self._data, start)

    def text(self) -> str:
        codes = [int(code) for code in self.numbers()]
        if codes and _element(self._data, self._content)[0] == UTF8:
            return bytes(codes).decode()
        return ''.join(map(chr, codes))

    def cells(self, chosen: slice = slice(None)) -> list['Array']:
        return [Array(self._data, at) for at in self._walk(self._content, self.size)[chosen]]

    def fields(self, *wanted: str) -> list[list['Array']]:
        """For each struct of the array, those fields."""
        if not self.size:
            return []
        data = self._data
        _, start, _, position = _element(data, self._content)
        [width] = struct.unpack_from('<I', data, start)
        _, start, length, position = _element(data, position)
        table = data[start : start + length]
        names = [table[at : at + width].split(b'\0')[0] for at in range(0, len(table), width)]
        columns = [names.index(name.encode()) for name in wanted]
        starts = self._walk(position, self.size * len(names))
        return [
            [Array(data, starts[first + column]) for column in columns]
            for first in range(0, len(starts), len(names))
        ]

    def _walk(self, position: int, count: int) -> list[int]:
        data, starts = self._data, []
        for _ in range(count):
            starts.append(position)
            position += 8 + read_tag(data, position)[1]
        return starts


@contextmanager
def open_mat(path: Path, expected: str) -> Iterator[dict[str, Array]]:
    """The file's variables. Whatever fails to decode inside the block is blamed on the file."""
    data = read_bytes(path)
    if data[HEADER_BYTES - 4 : HEADER_BYTES] != b'\0\1IM':
        raise InputError(f'{path}: not a little-endian MATLAB file of version 5 to 7')
    try:
        yield {array.name: array for array in _variables(data)}
    except InputError:
        raise
    except (struct.error, zlib.error, LookupError, ValueError, AttributeError, OverflowError):
        raise InputError(f'{path}: damaged, or not {expected}') from None


def _variables(data: bytes) -> Iterator[Array]:
    position = HEADER_BYTES
    while position < len(data):
        kind, length = read_tag(data, position)
        end = position + 8 + length
        if end > len(data):
            raise ValueError('truncated')
        if kind == COMPRESSED:
            inflater = zlib.decompressobj()
            content = inflater.decompress(data[position + 8 : end], MAX_BYTES)
            if inflater.unconsumed_tail:
                raise ValueError('too large')
            yield Array(content, 0)
        else:
            yield Array(data, position)
        position = end
