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

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
ImageId = int | str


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

    def __len__(self) -> int:
        return len(self.image_ids)

    @cached_property
    def offsets(self) -> Ints:
        """(I + 1,) where each image's boxes start."""
        return np.searchsorted(self.image_index, np.arange(len(self) + 1))

    def rows(self, image: int) -> slice:
        """The boxes of the image at that position."""
        return slice(*self.offsets[image : image + 2])
