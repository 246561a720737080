"""Each batched algorithm against a plain loop."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import block_diag
from scipy.optimize import linear_sum_assignment

from mmped.errors import InputError
from mmped.evaluation import overlaps
from mmped.evaluation.assignment import NONE, match_heaviest, match_in_turn

seeds = st.integers(0, 2**32 - 1)


def random_boxes(random):
    """On a coarse grid, so that overlaps of exactly a half, and empty boxes, are common."""
    count = random.integers(0, 60)
    boxes = np.hstack([random.integers(-3, 6, (count, 2)), random.integers(0, 9, (count, 2))])
    return boxes.astype(float), random.integers(0, 3, count)


def random_weights(random):
    """Rows compete for columns, with many ties."""
    shape = random.integers(1, 14, 2)
    steps = random.choice([4, 1000])
    return random.integers(1, steps + 1, shape) * (random.random(shape) < random.random())


def edges_of(weights):
    left, right = np.nonzero(weights)
    order = np.lexsort((-weights[left, right], left))
    return left[order], right[order]


@given(seeds, st.sampled_from([0.1, 0.25, 0.5, 0.75, 1]), st.sampled_from([7, 1 << 15]))
def test_overlapping_finds_every_pair(seed, least, step):
    random = np.random.default_rng(seed)
    (a, a_image), (b, b_image) = random_boxes(random), random_boxes(random)
    expected = {}
    for i, (x, y, w, h) in enumerate(a):
        for j, (u, v, p, q) in enumerate(b):
            common = max(min(x + w, u + p) - max(x, u), 0) * max(min(y + h, v + q) - max(y, v), 0)
            if a_image[i] == b_image[j] and common and common / (w * h) >= least:
                expected[i, j] = common / (w * h + p * q - common), common / (w * h)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(overlaps, 'PAIRS_PER_STEP', step)
        pairs = overlaps.overlapping(a, a_image, b, b_image, least)
    assert len(pairs.a) == len(expected)
    assert {(i, j): (iou, share) for i, j, iou, share in zip(*pairs, strict=True)} == expected


def test_too_many_pairs_are_refused(monkeypatch):
    monkeypatch.setattr(overlaps, 'MAX_PAIRS', 99)
    boxes, image = np.ones((10, 4)), np.zeros(10, int)
    with pytest.raises(InputError, match='over 99 overlapping pairs'):
        overlaps.overlapping(boxes, image, boxes, image, 0.5)


@given(seeds)
def test_match_in_turn_is_greedy(seed):
    weights = random_weights(np.random.default_rng(seed))
    free, expected = weights.copy(), []
    for row in free:
        expected.append(row.argmax() if row.any() else NONE)
        if row.any():
            free[:, row.argmax()] = 0
    assert match_in_turn(*edges_of(weights), *weights.shape).tolist() == expected


@given(seeds)
def test_match_heaviest_is_optimal(seed):
    random = np.random.default_rng(seed)
    blocks = [random_weights(random) for _ in range(8)]
    weights = block_diag(*blocks)
    group = np.repeat(np.arange(len(blocks)), [len(block) for block in blocks])
    left, right = edges_of(weights)
    edges = match_heaviest(left, right, weights[left, right], group, weights.shape[1])
    assert len(set(left[edges])) == len(set(right[edges])) == len(edges)
    best = weights[linear_sum_assignment(weights, maximize=True)].sum()
    assert weights[left[edges], right[edges]].sum() == best
