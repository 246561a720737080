"""The one record that every annotation format is read into.

Legend, for all of mmped:

- *full* box: the whole body, hidden parts included. It may leave the image.
- *visible* box: the part of the body that can be seen.
- *head* box: the head.
- *ignore region*: a row that is neither a person to find nor background.
- I counts images and N boxes.

Here boxes are float64 ``(x, y, w, h)`` in pixels, as the benchmarks score them, and NaN where a
part is not labelled.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mmped.errors import InputError

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
ImageId = int | str
Range = tuple[float | None, float | None]  # both ends included; None leaves an end open

BOX_KINDS = ('full', 'visible', 'head')
BOX_COLUMNS = (
    *BOX_KINDS,
    'visibility',
    'labels',
    'ignore',
    'occluded',
    'ignored_head',
    'keypoints',
)


def area(boxes: Floats) -> Floats:
    return boxes[:, 2] * boxes[:, 3]


def from_corners(corners: Floats) -> Floats:
    """(x1, y1, x2, y2) as (x, y, w, h)."""
    return np.hstack([corners[:, :2], corners[:, 2:] - corners[:, :2]])


def to_corners(boxes: Floats) -> Floats:
    """(x, y, w, h) as (x1, y1, x2, y2)."""
    return np.hstack([boxes[:, :2], boxes[:, :2] + boxes[:, 2:]])


def within(values: Floats, limits: Range | None) -> Bools:
    low, high = limits or (None, None)
    low = -np.inf if low is None else low
    high = np.inf if high is None else high
    if low > high:
        raise InputError(f'the range {low:g} to {high:g} is empty; give the lower end first')
    return (values >= low) & (values <= high)


def repeat_index(counts: Sequence[int] | Ints) -> Ints:
    """[2, 0, 1] gives [0, 0, 2]."""
    return np.repeat(np.arange(len(counts)), np.asarray(counts, np.int64))


@dataclass(frozen=True)
class Annotations:
    """A dataset's labels as columns, with the boxes sorted by image."""

    source: str  # the file or folder, for messages
    classes: tuple[str, ...]

    image_ids: list[ImageId]
    file_names: list[str]  # relative to the image folder
    image_sizes: Floats  # (I, 2) width and height; NaN where the format has none

    image_index: Ints  # (N,) ascending
    full: Floats  # (N, 4)
    visible: Floats  # (N, 4)
    head: Floats  # (N, 4)
    visibility: Floats  # (N,) the visible share of the body; NaN where unknown
    labels: Ints  # (N,) index into classes
    ignore: Bools  # (N,)

    format: str = ''  # the reader's name
    category_ids: tuple[int, ...] = (1,)  # what COCO results call each class
    occluded: Bools | None = None  # (N,) where the format flags it apart from visibility
    ignored_head: Floats | None = None  # (N, 4) heads marked as ignored, which are NaN in `head`
    keypoints: Floats | None = None  # (N, 17, 3) COCO's x, y and flag, if the reader was asked

    @classmethod
    def build(
        cls,
        source: object,
        image_ids: Sequence[ImageId],
        file_names: Sequence[str],
        image_index: ArrayLike,
        full: ArrayLike,
        *,
        image_sizes: ArrayLike = np.nan,
        classes: Sequence[str] = ('person',),
        category_ids: Sequence[int] = (1,),
        **columns: Any,
    ) -> 'Annotations':
        """A record from the columns that a format has, with the boxes in any order."""
        if len(set(image_ids)) < len(image_ids):
            [(twice, _)] = Counter(image_ids).most_common(1)
            raise InputError(f'{source}: image {twice!r} is listed twice')
        if len(image_ids) == 0:
            raise InputError(f'{source}: holds no images')
        full = np.asarray(full, float).reshape(-1, 4)
        count = len(full)
        visible = np.asarray(columns.pop('visible', np.full((count, 4), np.nan)), float)
        share = np.divide(
            area(visible), area(full), out=np.full(count, np.nan), where=area(full) > 0
        )
        stated = np.asarray(columns.pop('visibility', share), float)
        record = cls(
            source=str(source),
            classes=tuple(classes),
            category_ids=tuple(category_ids),
            image_ids=list(image_ids),
            file_names=list(file_names),
            image_sizes=np.full((len(image_ids), 2), image_sizes, float),
            image_index=np.asarray(image_index, np.int64),
            full=full,
            visible=visible,
            head=columns.pop('head', np.full((count, 4), np.nan)),
            visibility=np.where(np.isnan(stated), share, stated),
            labels=np.asarray(columns.pop('labels', np.zeros(count)), np.int64),
            ignore=np.asarray(columns.pop('ignore', np.zeros(count)), bool),
            **columns,
        )
        if not np.isfinite(full).all():
            row = np.isfinite(full).all(1).argmin()
            image = image_ids[record.image_index[row]]
            raise InputError(f'{source}: image {image!r}: box {full[row].tolist()} is not finite')
        if (np.diff(record.image_index) < 0).any():
            return record.take_boxes(np.argsort(record.image_index, kind='stable'))
        return record

    def __len__(self) -> int:
        return len(self.image_ids)

    @cached_property
    def offsets(self) -> Ints:
        """(I + 1,) where each image's boxes start."""
        return np.searchsorted(self.image_index, np.arange(len(self) + 1))

    def rows(self, image: int) -> slice:
        """The boxes of the image at that position."""
        return slice(*self.offsets[image : image + 2])

    def take_boxes(self, rows: Ints | Bools) -> 'Annotations':
        """The same images with only those boxes."""
        columns = {name: getattr(self, name) for name in ('image_index', *BOX_COLUMNS)}
        return replace(self, **{k: v[rows] for k, v in columns.items() if v is not None})

    def take_images(self, images: Sequence[int] | Ints) -> 'Annotations':
        """Only the images at those positions, in the record's own order."""
        kept = np.unique(np.asarray(images, np.int64))
        record = self.take_boxes(np.isin(self.image_index, kept))
        return replace(
            record,
            image_ids=[self.image_ids[image] for image in kept],
            file_names=[self.file_names[image] for image in kept],
            image_sizes=self.image_sizes[kept],
            image_index=np.searchsorted(kept, record.image_index),
        )

    def select(
        self, box: str = 'full', height: Range | None = None, visibility: Range | None = None
    ) -> 'Annotations':
        """The record with `box` in the place of `full`, and people out of range ignored.

        `height` is that of the chosen box. A person who lacks that box becomes an ignore region
        the size of the full one. Unknown visibility counts as 1.
        """
        if box not in BOX_KINDS:
            raise InputError(f'unknown box kind {box!r}; choose from {", ".join(BOX_KINDS)}')
        boxes = getattr(self, box)
        absent = np.isnan(boxes[:, 0])
        if absent.all() and not self.ignore.all():
            raise InputError(f'{self.source}: has no {box} boxes')
        if absent.any():
            if box == 'head' and self.ignored_head is not None:
                boxes = np.where(absent[:, None], self.ignored_head, boxes)
            boxes = np.where(np.isnan(boxes), self.full, boxes)
        wanted = within(boxes[:, 3], height)
        wanted &= within(np.nan_to_num(self.visibility, nan=1), visibility)
        return replace(self, full=boxes, ignore=self.ignore | absent | ~wanted)
