"""One entrance to every annotation format."""

import re
from dataclasses import replace
from importlib import import_module
from inspect import signature
from itertools import islice
from pathlib import Path
from typing import Any

from mmped.annotations.record import Annotations
from mmped.errors import InputError
from mmped.parsing import read_bytes, search, suffix

# Format NAME is read by `read_NAME` in this module, which is imported when it is wanted.
READERS = {
    'caltech': 'caltech',
    'caltech_text': 'caltech',
    'citypersons': 'citypersons',
    'coco': 'coco',
    'crowdhuman': 'crowdhuman',
    'eurocity': 'eurocity',
    'mot': 'mot',
    'pascal': 'pascal',
    'widerperson': 'widerperson',
}
SUFFIXES = {
    '.odgt': 'crowdhuman',
    '.jsonl': 'crowdhuman',
    '.json': 'coco',
    '.mat': 'citypersons',
    '.vbb': 'caltech',
}
# What the first lines of a file give away.
MARKS = {
    'caltech_text': [b'bbgt'],
    'pascal': [b'pascal'],
    'eurocity': [b'"children"', b'"identity"'],
}


def read_annotations(path: str | Path, format: str | None = None, **options: Any) -> Annotations:
    """Read a dataset's labels as downloaded. No image is decoded and nothing is written.

    `options` go to the format's reader.
    """
    path = Path(path)
    if not path.exists():
        raise InputError(f'{path}: no such file or folder')
    format = format or guess_format(path)
    if format not in READERS:
        raise InputError(f'{path}: unknown format {format!r}; choose from {", ".join(READERS)}')
    reader = getattr(import_module(f'mmped.annotations.{READERS[format]}'), f'read_{format}')
    _, *known = signature(reader).parameters
    for option in options.keys() - known:
        takes = ', '.join(known) or 'none'
        raise InputError(f'{path}: the {format} reader has no option {option!r}; it takes {takes}')
    return replace(reader(path, **options), format=format)


def guess_format(path: Path) -> str:
    """The format that a file's suffix, or a folder's content, leaves no doubt about."""
    if suffix(path) in SUFFIXES and path.is_file():
        return SUFFIXES[suffix(path)]
    for file in islice(search(path, '.vbb', '.txt', '.json'), 20):
        start = read_bytes(file, start_only=True).lower()
        if suffix(file) == '.vbb':
            return 'caltech'
        if file.match('gt/gt.txt') and path.is_dir():
            return 'mot'
        for format, marks in MARKS.items():
            if any(mark in start for mark in marks):
                return format
    if suffix(path) == '.txt' and (path.parent / 'Annotations').is_dir():
        return 'widerperson'
    raise InputError(
        f'{path}: cannot tell its format; unpack it if it is an archive, '
        f'or name one of {", ".join(READERS)}'
    )


def guess_image_folder(annotations: Annotations) -> Path | None:
    """Where the dataset's download puts its images, if one of the first few is there."""
    source = Path(annotations.source).absolute()
    root = source.parent
    split = 'train' if 'train' in source.name else 'val'
    folders = [
        source,
        root,
        root / 'Images',
        root / 'images',
        root.parent / 'leftImg8bit' / split,
        root.parent / 'img' / source.name,
        root.parent,
    ]
    names = [re.sub(r'#\d+$', '', name) for name in annotations.file_names[:20]]
    return next((each for each in folders if any((each / name).is_file() for name in names)), None)
