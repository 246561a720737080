import math

import numpy as np
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from mmped.ops.roi_align import PyramidTable

STRIDES = (2, 4)


def read(level, y, x):
    _, height, width = level.shape
    if not (-1 <= y <= height and -1 <= x <= width):
        return 0
    y, x = min(max(y, 0), height - 1), min(max(x, 0), width - 1)
    return sum(
        level[:, row, column] * max(1 - abs(y - row), 0) * max(1 - abs(x - column), 0)
        for row, column in np.ndindex(height, width)
    )


def plain_roi_align(level, box, bins, ratio):
    x1, y1, x2, y2 = box
    bin_height, bin_width = (y2 - y1) / bins[0], (x2 - x1) / bins[1]
    down, across = ratio or math.ceil(bin_height), ratio or math.ceil(bin_width)
    pooled = np.zeros((*bins, len(level)), np.float32)
    for row, column, i, j in np.ndindex(*bins, down, across):
        y = y1 + (row + (i + 0.5) / down) * bin_height
        x = x1 + (column + (j + 0.5) / across) * bin_width
        pooled[row, column] += read(level, y, x) / (down * across)
    return pooled


# Whole pixels and bins that are powers of two put samples exactly on edges too.
corner, side, either = st.integers(-8, 14), st.integers(0, 16), st.integers(0, 1)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    rois=st.lists(st.tuples(either, either, corner, corner, side, side), max_size=3),
    ratio=st.integers(0, 2),
)
def test_equals_a_plain_loop(rois, ratio):
    torch.manual_seed(0)
    maps = [torch.randn(2, 3, 4, 6), torch.randn(2, 3, 2, 3)]
    levels = torch.tensor([roi[0] for roi in rois], dtype=torch.int64)
    boxes = torch.tensor([[i, x, y, x + w, y + h] for _, i, x, y, w, h in rois]).view(-1, 5)
    pooled = PyramidTable(maps, STRIDES).roi_align(boxes, levels, (2, 4), ratio)
    assert pooled.shape == (len(rois), 2, 4, 3)
    for ours, level, (image, *box) in zip(pooled, levels, boxes.tolist(), strict=True):
        box = np.array(box) / STRIDES[level] - 0.5
        plain = plain_roi_align(maps[level][image].numpy(), box, (2, 4), ratio)
        np.testing.assert_allclose(ours, plain, atol=1e-5)


def test_boxes_that_are_not_finite_never_index_outside_the_table():
    rois = torch.tensor([[0, math.nan, 0, 4, 4], [0, -math.inf, 0, math.inf, 1e30]])
    pyramid = PyramidTable([torch.ones(1, 1, 4, 4)], [1])
    assert not pyramid.roi_align(rois, torch.tensor([0, 0]), (2, 2), 2).any()
