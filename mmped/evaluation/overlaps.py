"""Which boxes of the same image overlap, for a whole dataset at once."""

from typing import NamedTuple

import numpy as np

from mmped.annotations.record import Bools, Floats, Ints, repeat_index
from mmped.errors import InputError

PAIRS_PER_STEP = 1 << 15  # small enough for the CPU's cache
MAX_PAIRS = 50_000_000
# Images are laid side by side on one axis, this far apart, so that one sort serves them all.
LANE = float(1 << 20)
SLACK = 1e-3  # pixels; covers rounding in the search, never in the overlaps themselves


class Pairs(NamedTuple):
    """Overlaps of a box from `a` with one from `b`, sorted by `b`."""

    a: Ints
    b: Ints
    iou: Floats
    share: Floats  # of a's area

    def take(self, rows: Bools | Ints) -> 'Pairs':
        rows = np.flatnonzero(rows) if rows.dtype == bool else rows
        return Pairs(self.a[rows], self.b[rows], self.iou[rows], self.share[rows])


def ranges(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Every index of those ranges, and the range that each belongs to."""
    owner = repeat_index(counts)
    shift = starts - (np.cumsum(counts) - counts)
    return np.arange(len(owner)) + shift[owner], owner


def overlapping(
    a: Floats, a_image: Ints, b: Floats, b_image: Ints, least: float, epsilon: float = 0.0
) -> Pairs:
    """The pairs in which `b` covers at least that share of `a`.

    They include all pairs with such an IoU. If `b` covers half of `a`, it holds a's centre, so
    only the centres within each `b` are tried; a lower share widens `b` by a margin.
    """
    ax, ay, aw, ah = np.ascontiguousarray(a.T)
    bx, by, bw, bh = np.ascontiguousarray(b.T)
    margin_x = _margin(aw, a_image, b_image, least)
    margin_y = _margin(ah, a_image, b_image, least)
    centres = _along_lanes(ax + aw / 2, a_image)
    order = np.argsort(centres)
    centres, centre_y = centres[order], (ay + ah / 2)[order]
    starts = np.searchsorted(centres, _along_lanes(bx - margin_x, b_image), 'left')
    ends = np.searchsorted(centres, _along_lanes(bx + bw + margin_x, b_image), 'right')
    counts = np.maximum(ends - starts, 0)
    top, bottom = by - margin_y, by + bh + margin_y
    a_right, a_bottom, a_area = ax + aw, ay + ah, aw * ah
    b_right, b_bottom, b_area = bx + bw, by + bh, bw * bh

    steps = np.flatnonzero(np.diff(np.cumsum(counts) // PAIRS_PER_STEP)) + 1
    found, total = [], 0
    for first, last in zip([0, *steps], [*steps, len(b)], strict=True):
        i, j = ranges(starts[first:last], counts[first:last])
        j += first
        y = centre_y[i]
        near = np.flatnonzero((y >= top[j]) & (y <= bottom[j]))
        i, j = order[i[near]], j[near]

        width = np.minimum(a_right[i], b_right[j]) - np.maximum(ax[i], bx[j])
        height = np.minimum(a_bottom[i], b_bottom[j]) - np.maximum(ay[i], by[j])
        common = np.maximum(width, 0) * np.maximum(height, 0)
        own = a_area[i]
        with np.errstate(invalid='ignore', divide='ignore'):
            pairs = Pairs(
                i, j, common / (own + b_area[j] - common + epsilon), common / (own + epsilon)
            )
        found.append(pairs.take(np.maximum(pairs.share, pairs.iou) >= least))
        total += len(found[-1].a)
        if total > MAX_PAIRS:
            raise InputError(f'over {MAX_PAIRS:,} overlapping pairs of boxes; suppress duplicates')
    return Pairs(*map(np.concatenate, zip(*found, strict=True)))


def _along_lanes(x: Floats, image: Ints) -> Floats:
    return image * LANE + np.clip(x, -LANE / 4, LANE / 4)


def _margin(sides: Floats, a_image: Ints, b_image: Ints, least: float) -> Floats | float:
    if least >= 0.5:
        return SLACK
    longest = np.zeros(max(a_image.max(initial=0), b_image.max(initial=0)) + 1)
    np.maximum.at(longest, a_image, sides)
    return (0.5 - least) * longest[b_image] + SLACK
