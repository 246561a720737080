"""Text, JSON and tables of numbers, with errors that name the file and the line."""

import codecs
import gzip
import io
import os
import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np

from mmped.errors import InputError

T = TypeVar('T')
Box = tuple[float, float, float, float]
NO_BOX: Box = (np.nan, np.nan, np.nan, np.nan)

MAX_BYTES = 2 << 30
# Parsed a batch at a time, lines never all exist as Python objects, and stay in the CPU's cache.
LINES_PER_BATCH = 64
JSON_ERRORS = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


def suffix(path: Path) -> str:
    """The suffix in lower case, looking through `.gz`."""
    _, dot, ending = path.name.lower().removesuffix('.gz').rpartition('.')
    return dot and dot + ending


def stem(path: Path) -> str:
    return path.name[: path.name.lower().rindex(suffix(path))]


def search(folder: Path, *endings: str) -> Iterator[Path]:
    """The files under a folder with those suffixes, in order, without hidden ones."""
    endings += tuple(f'{ending}.gz' for ending in endings)
    if folder.is_file():
        yield folder
    # Splitting a dataset is often done with links.
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(name for name in folders if not name.startswith(('.', '__MACOSX')))
        base = Path(parent)
        for name in sorted(names):
            if name.lower().endswith(endings) and not name.startswith('.'):
                yield base / name


def find(folder: Path, ending: str) -> list[Path]:
    return list(search(folder, ending))


def read_bytes(path: Path, start_only: bool = False) -> bytes:
    """The file's content, unzipped and without a byte order mark."""
    with io.FileIO(str(path)) as file:
        size = os.fstat(file.fileno()).st_size
        if size > MAX_BYTES:
            content = b''
        elif path.name.lower().endswith('.gz'):
            try:
                content = gzip.GzipFile(fileobj=file).read(4096 if start_only else MAX_BYTES + 1)
            except (EOFError, gzip.BadGzipFile, zlib.error) as error:
                raise InputError(f'{path}: damaged gzip file: {error}') from None
        else:
            content = file.read(4096 if start_only else -1)
    if max(size, len(content)) > MAX_BYTES:
        raise InputError(f'{path}: larger than the limit of {MAX_BYTES >> 30} GiB')
    return content.removeprefix(codecs.BOM_UTF8)


def read_lines(path: Path) -> list[tuple[int, str]]:
    """The lines that hold something, each with its number."""
    # The text formats say all that we read in ASCII; comments may be in any encoding.
    text = read_bytes(path).decode(errors='replace')
    lines = enumerate(text.splitlines(), 1)
    return [(number, line) for number, line in lines if line.strip(' \t,;"')]


def read_json(path: Path, schema: type[T]) -> T:
    content = read_bytes(path)
    try:
        return msgspec.json.decode(content, type=schema, strict=False)
    except JSON_ERRORS as error:
        raise InputError(f'{path}: {_explain(error, content)}') from None


def _explain(error: Exception, content: bytes) -> str:
    if isinstance(error, msgspec.ValidationError):
        return str(error)
    byte = re.search(r'byte (\d+)', str(error))
    position = int(byte[1]) if byte else len(content.rstrip())
    line = content.count(b'\n', 0, position) + 1
    return f'line {line}: {_cause(error, content, position)}'


def _cause(error: Exception, content: bytes, position: int) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return 'the file is UTF-16; save it as UTF-8'
    if not re.search(rb'NaN|Infinity', content[max(position - 1, 0) : position + 9]):
        return str(error)
    start = content.rfind(b'{', 0, position)
    record = content[max(start, 0) : position + 200].split(b'}')[0][:200].decode(errors='replace')
    return f'a number is NaN or infinite in {" ".join(record.split())}}}'


def read_json_lines(path: Path, schema: type[T]) -> Iterator[list[T]]:
    """A file with one JSON object a line, in batches."""
    decoder = msgspec.json.Decoder(schema, strict=False)
    lines = enumerate(io.BytesIO(read_bytes(path)), 1)
    while batch := list(islice(lines, LINES_PER_BATCH)):
        records = []
        for number, line in batch:
            try:
                if not line.isspace():
                    records.append(decoder.decode(line))
            except JSON_ERRORS as error:
                cause = _explain(error, line).removeprefix('line 1: ')
                raise InputError(f'{path}: line {number}: {cause}') from None
        yield records


def column(records: Sequence[Any], name: str, dtype: type = float) -> np.ndarray:
    """One field of each record."""
    return np.fromiter(map(attrgetter(name), records), dtype, len(records))


def box_column(records: Sequence[Any], name: str) -> np.ndarray:
    return as_boxes(map(attrgetter(name), records))


def as_boxes(boxes: Iterable[Box]) -> np.ndarray:
    return np.fromiter(chain.from_iterable(boxes), float).reshape(-1, 4)


def fields(line: str) -> list[str]:
    """A line's values, between commas, semicolons or blanks."""
    return line.replace('"', '').replace(';', ' ').replace(',', ' ').split()


def parse_table(path: Path, lines: Sequence[tuple[int, str]], widths: Sequence[int]) -> np.ndarray:
    """Numbered lines as rows of finite numbers, all of one of those widths."""
    if not lines:
        return np.zeros((0, widths[0]))
    text = '\n'.join(line for _, line in lines)
    if '\0' in text:
        raise InputError(f'{path}: not UTF-8 text')
    # Either would shift the columns, perhaps into another width that is allowed.
    if ',' in text and (';' in text or '\t' in text):
        _refuse(path, lines, r'\d,\d', 'a decimal comma; use decimal points')
    if ',,' in text or ';;' in text:
        _refuse(path, lines, r'[,;]{2,}\s*[^,;\s]', 'an empty value')
    rows = text.replace('"', '').replace(';', ' ').replace(',', ' ').split('\n')
    try:
        table = np.loadtxt(rows, ndmin=2, comments=None)
    except ValueError:
        raise _bad_line(path, lines, widths) from None
    if len(table) != len(lines) or table.shape[1] not in widths or not np.isfinite(table).all():
        raise _bad_line(path, lines, widths)
    return table


def named_columns(path: Path, lines: Sequence[tuple[int, str]]) -> dict[str, Sequence[str]]:
    """The values under each heading of the first line, which is put in lower case."""
    headings, *rows = (fields(line) for _, line in lines)
    whole = np.array([len(row) == len(headings) for row in rows], bool)
    cause = f'not {len(headings)} values; one is empty, or has a blank or a decimal comma'
    require(path, lines[1:], whole, cause)
    return {name.lower(): [row[index] for row in rows] for index, name in enumerate(headings)}


def _refuse(path: Path, lines: Sequence[tuple[int, str]], pattern: str, cause: str) -> None:
    require(path, lines, np.array([not re.search(pattern, line) for _, line in lines]), cause)


def _bad_line(path: Path, lines: Sequence[tuple[int, str]], widths: Sequence[int]) -> InputError:
    for number, line in lines:
        values = fields(line)
        for value in values:
            if not re.fullmatch(r'[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d\d?\d?)?', value, re.ASCII):
                return InputError(f'{path}: line {number}: {value[:40]!r} is not a finite number')
        if len(values) not in widths:
            wanted = ' or '.join(map(str, widths))
            return InputError(f'{path}: line {number}: {len(values)} numbers, expected {wanted}')
        widths = [len(values)]
    return InputError(f'{path}: not a table of finite numbers')


def require(path: Path, lines: Sequence[tuple[int, str]], valid: np.ndarray, cause: str) -> None:
    """Name the first line that is not valid."""
    if not valid.all():
        number, line = lines[int(valid.argmin())]
        raise InputError(f'{path}: line {number}: {cause}: {line.strip()[:80]!r}')


def known_labels(source: Path, wanted: Iterable[str], labels: Iterable[str]) -> list[str]:
    """The labels that an option names, held to those that exist."""
    wanted = as_list(wanted)
    labels = list(labels)
    for label in wanted:
        if label not in labels:
            raise InputError(f'{source}: no class {label!r}; it has {", ".join(labels)}')
    return wanted


def as_list(option: Any) -> list:
    """An option that takes several values may be given one."""
    return list(option) if isinstance(option, list | tuple | range | set) else [option]


@lru_cache(maxsize=256)
def plain(label: str) -> str:
    """A label without the case, blanks and quotes that an editor may have given it."""
    return unicodedata.normalize('NFKC', label).strip(' \t".').lower()
