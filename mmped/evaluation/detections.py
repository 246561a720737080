"""A detector's output, tied to the images of one annotation record."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from mmped.annotations.record import Annotations, Bools, Floats, Ints, repeat_index
from mmped.errors import InputError

PART_KEYS = {'visible': 'vbox', 'head': 'hbox'}  # in result files


@dataclass(frozen=True)
class Detections:
    """D detections as columns. Their order matters only among equal scores of one image."""

    source: str  # for messages
    image_index: Ints  # (D,) position in the annotations
    boxes: Floats  # (D, 4) x, y, w, h
    scores: Floats  # (D,)
    labels: Ints  # (D,) index into the annotations' classes
    image_sizes: Floats | None = None  # (I, 2) where the detector tells them, else NaN
    visible: Floats | None = None  # (D, 4) like `boxes`, where the detector predicts them
    head: Floats | None = None  # (D, 4) likewise; NaN for a person who was given no head

    def __len__(self) -> int:
        return len(self.scores)

    @classmethod
    def per_image(
        cls,
        boxes: Sequence[ArrayLike],
        scores: Sequence[ArrayLike],
        labels: Sequence[ArrayLike] | None = None,
        source: str = 'detections',
    ) -> 'Detections':
        """From one array an image, in the order of the annotations."""
        image_index, all_boxes = stack_boxes(boxes, source)
        counts = np.bincount(image_index, minlength=len(boxes))
        all_scores = stack_values(scores, counts, f'{source}: scores')
        if labels is None:
            all_labels = np.zeros(len(all_scores))
        else:
            all_labels = stack_values(labels, counts, f'{source}: labels')
        return cls(source, image_index, all_boxes, all_scores, all_labels.astype(np.int64))

    def take(self, rows: Ints | Bools) -> 'Detections':
        rows = np.flatnonzero(rows) if rows.dtype == bool else rows
        return replace(
            self,
            image_index=self.image_index[rows],
            boxes=self.boxes.take(rows, axis=0),
            scores=self.scores[rows],
            labels=self.labels[rows],
            visible=None if self.visible is None else self.visible[rows],
            head=None if self.head is None else self.head[rows],
        )

    def select(self, box: str) -> 'Detections':
        """With that part in place of `boxes`, for those who have one.

        A detector that predicts no such part beside its boxes was trained on that kind of box.
        """
        part = getattr(self, box) if box in PART_KEYS else None
        return self if part is None else replace(self, boxes=part).take(np.isfinite(part).all(1))

    def part_entries(self) -> list[dict[str, list[float]]]:
        """For result files: each detection's `vbox` and `hbox`, as far as it has them."""
        entries: list[dict[str, list[float]]] = [{} for _ in range(len(self))]
        for part, key in PART_KEYS.items():
            if (boxes := getattr(self, part)) is not None:
                rows = np.flatnonzero(np.isfinite(boxes).all(1))
                for row, box in zip(rows.tolist(), boxes[rows].tolist(), strict=True):
                    entries[row][key] = box
        return entries

    def sizes(self, annotations: Annotations) -> Floats:
        """Each image's width and height, by the detector's word or else the annotations'."""
        if self.image_sizes is None:
            return annotations.image_sizes
        return np.where(np.isnan(self.image_sizes), annotations.image_sizes, self.image_sizes)

    def check(self, annotations: Annotations) -> None:
        """Refuse numbers that are no boxes or scores."""
        if not (np.isfinite(self.boxes).all() and np.isfinite(self.scores).all()):
            finite = np.isfinite(self.boxes).all(1) & np.isfinite(self.scores)
            raise self.error(annotations, int(finite.argmin()), 'a number is NaN or infinite')
        negative = (self.boxes[:, 2] < 0) | (self.boxes[:, 3] < 0)
        if negative.any():
            cause = 'negative size; boxes are (x, y, width, height)'
            raise self.error(annotations, int(negative.argmax()), cause)

    def error(self, annotations: Annotations, row: int, cause: str) -> InputError:
        image = annotations.image_ids[self.image_index[row]]
        box = ', '.join(f'{value:g}' for value in self.boxes[row])
        return InputError(
            f'{self.source}: image {image!r}, box [{box}], score {self.scores[row]:g}: {cause}'
        )


def stack_boxes(boxes: Sequence[ArrayLike], source: str) -> tuple[Ints, Floats]:
    """One array of boxes an image, as each box's image and all the boxes."""
    arrays = [np.asarray(image_boxes, float) for image_boxes in boxes]
    for image, array in enumerate(arrays):
        if array.size and array.shape[1:] != (4,):
            raise InputError(f'{source}: image {image}: boxes of shape {array.shape}, not (n, 4)')
    arrays = [array.reshape(-1, 4) for array in arrays]
    return repeat_index([len(array) for array in arrays]), np.vstack([np.zeros((0, 4)), *arrays])


def stack_values(values: Sequence[ArrayLike], counts: Ints, source: str) -> Floats:
    """One array an image, held to that image's number of boxes, as one column."""
    if len(values) != len(counts):
        raise InputError(f'{source}: given for {len(values)} images, but boxes for {len(counts)}')
    arrays = [np.asarray(image_values, float).ravel() for image_values in values]
    for image, (array, count) in enumerate(zip(arrays, counts, strict=True)):
        if len(array) != count:
            raise InputError(f'{source}: image {image}: {len(array)} values for {count} boxes')
    return np.concatenate([np.zeros(0), *arrays])
