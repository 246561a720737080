"""Detection in a picture too large to shrink, by overlapping tiles."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from mmped.deploy.structures import Frame, People

OVERLAP = 0.25  # of a tile's side
EDGE = 0.01  # of a tile's side; a box that ends nearer to the edge was cut by it
SHRINK = 1 / 3
SAME_PERSON_IOU = 0.5


def _starts(length: int, side: int) -> list[int]:
    spare = max(length - side, 0)
    gaps = math.ceil(spare / (side * (1 - OVERLAP)))
    return np.linspace(0, spare, gaps + 1).round().astype(int).tolist()


def detect_in_tiles(
    detect: Callable[[Sequence[Frame]], Iterable[People]], frame: Frame, side: int
) -> People:
    """Everybody once. Whoever is too large for a tile is found in a shrunken copy, tiled alike."""
    height, width = frame.pixels.shape[:2]
    if max(height, width) <= side:
        return next(iter(detect([Frame(frame.pixels)])))
    factor = max(side / max(height, width), SHRINK)
    size = max(round(width * factor), 1), max(round(height * factor), 1)
    shrunken: Any = cv2.resize(frame.pixels, size, interpolation=cv2.INTER_AREA)
    coarse = detect_in_tiles(detect, Frame(shrunken), side).moved(np.divide((width, height), size))
    # A smaller box lies whole in some tile, which sees it better.
    extents = coarse.boxes[:, 2:] - coarse.boxes[:, :2]
    merged = coarse[extents.max(1) > (OVERLAP - 2 * EDGE) * side]

    corners = list(product(_starts(width, side), _starts(height, side)))
    tiles = [Frame(frame.pixels[y : y + side, x : x + side]) for x, y in corners]
    for (x, y), found in zip(corners, detect(tiles), strict=True):
        at_edge = np.hstack([found.boxes[:, :2], side - found.boxes[:, 2:]]) < EDGE * side
        inner_edge = np.array([x > 0, y > 0, x + side < width, y + side < height])
        merged = _merge(merged, found[~(at_edge & inner_edge).any(1)].moved(shift=(x, y)))
    return merged


def _merge(old: People, new: People) -> People:
    """Keep the better box of each person in both. Neighbours within one view never compete."""
    from scipy.optimize import linear_sum_assignment

    iou = _iou(old.boxes, new.boxes) * (old.labels[:, None] == new.labels)
    iou[iou < SAME_PERSON_IOU] = 0
    # Weighing by score pairs two sure boxes with each other rather than with a faint repeat.
    i, j = linear_sum_assignment(iou * old.scores[:, None] * new.scores, maximize=True)
    i, j = i[iou[i, j] > 0], j[iou[i, j] > 0]
    worse = np.where(old.scores[i] <= new.scores[j], i, len(old) + j)
    both = People.join([old, new])
    return both[np.delete(np.arange(len(both)), worse)]


def _iou(a: NDArray, b: NDArray) -> NDArray:
    low, high = np.maximum(a[:, None, :2], b[:, :2]), np.minimum(a[:, None, 2:], b[:, 2:])
    shared = (high - low).clip(min=0).prod(2)
    area_a, area_b = ((boxes[:, 2:] - boxes[:, :2]).prod(1) for boxes in (a, b))
    return shared / np.maximum(area_a[:, None] + area_b - shared, 1e-6)
