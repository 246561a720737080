import math

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from mmcv.ops import nms, soft_nms
from torch.testing import assert_close

from mmped.ops import (
    adaptive_nms,
    greedy_nms,
    joint_nms,
    r2nms,
    set_nms,
    soft_adaptive_nms,
    suppression,
)
from tests.boxes import box, crowded_boxes, iou, tensor

# Thresholds that float32 holds exactly, so that an overlap can equal one.
candidate = st.tuples(
    box, st.sampled_from([0.25, 0.5, 1.0]), st.sampled_from([0, 0.375, 0.75]), st.integers(0, 1)
)
candidates = st.lists(candidate, max_size=30)


def columns(rows):
    boxes, scores, densities, labels = zip(*rows, strict=True) if rows else ([], [], [], [])
    return (
        tensor(boxes),
        torch.tensor(scores),
        torch.tensor(densities).float(),
        torch.tensor(labels),
    )


def by_loop(rows, threshold, decay=lambda overlap: 0):
    live, kept = {i: row[1] for i, row in enumerate(rows)}, {}
    while live := {i: score for i, score in live.items() if score >= 1e-3}:
        best = max(live, key=lambda i: (live[i], rows[i][1], -i))
        kept[best] = live.pop(best)
        for i in live:
            overlap = iou(rows[best][0], rows[i][0])
            if rows[i][3] == rows[best][3] and overlap > max(threshold, rows[best][2]):
                live[i] *= decay(overlap)
    return kept


@given(candidates)
def test_greedy_equals_a_loop(rows):
    boxes, scores, _, labels = columns(rows)
    plain = [(box, score, 0, label) for box, score, _, label in rows]
    assert greedy_nms(boxes, scores, 0.25, labels).tolist() == list(by_loop(plain, 0.25))


@given(candidates)
def test_adaptive_equals_a_loop(rows):
    boxes, scores, densities, labels = columns(rows)
    kept = adaptive_nms(boxes, scores, densities, 0.25, labels)
    assert kept.tolist() == list(by_loop(rows, 0.25))


@pytest.mark.parametrize('library', [np, torch])  # torch is what a GPU runs
@given(candidates, st.integers(1, 8))
def test_rounds_of_any_size_equal_a_loop(library, rows, size):
    rows = [(box, 1, max(density, 0.25), 0) for box, _, density, _ in rows]
    boxes, _, limits, _ = columns(rows)
    table = library.asarray(torch.cat([boxes.T, limits[None]]))
    assert suppression._in_rounds(table, size, library).tolist() == list(by_loop(rows, 0.25))


@given(st.lists(st.tuples(box, box, st.sampled_from([0.25, 0.5, 1.0])), max_size=80))
def test_joint_equals_a_loop(rows):
    kept = []
    for i in sorted(range(len(rows)), key=lambda i: -rows[i][2]):
        body, head, _ = rows[i]
        if all(iou(body, rows[k][0]) <= 0.5 and iou(head, rows[k][1]) <= 0.25 for k in kept):
            kept.append(i)
    bodies, heads, scores = ([row[column] for row in rows] for column in range(3))
    assert (
        joint_nms(tensor(bodies), tensor(heads), torch.tensor(scores), 0.5, 0.25).tolist() == kept
    )


@given(candidates)
def test_soft_adaptive_equals_a_loop(rows):
    # Distinct scores, since float32 may break a tie between decayed ones either way.
    rows = [(box, score - math.sqrt(i) / 97, *rest) for i, (box, score, *rest) in enumerate(rows)]
    boxes, scores, densities, labels = columns(rows)
    decays = dict(linear=lambda x: 1 - x, gaussian=lambda x: math.exp(-(x**2) / 0.5))
    for method, decay in decays.items():
        expected = by_loop(rows, 0.25, decay)
        kept, new = soft_adaptive_nms(boxes, scores, densities, 0.25, labels, method)
        assert kept.tolist() == list(expected)
        assert new.tolist() == pytest.approx(list(expected.values()), rel=1e-4)


def test_with_zero_density_both_forms_equal_mmcvs():
    boxes, scores = crowded_boxes(1500)
    zero = torch.zeros(len(boxes))
    assert torch.equal(adaptive_nms(boxes, scores, zero), nms(boxes, scores, 0.5)[1])
    kept, new = soft_adaptive_nms(boxes, scores, zero, most=300)
    scored, theirs = soft_nms(boxes, scores, 0.5, method='linear')
    assert torch.equal(kept, theirs[:300])
    assert_close(new, scored[:300, 4])


def test_a_dense_box_spares_its_neighbour_but_not_its_duplicate():
    boxes = tensor([[0, 0, 40, 100], [10, 0, 50, 100], [1, 0, 41, 100]])  # IoU 0.6 and 0.95
    scores = torch.tensor([0.9, 0.8, 0.7])
    assert adaptive_nms(boxes, scores, torch.tensor([0.65, 0, 0])).tolist() == [0, 1]
    assert adaptive_nms(boxes, scores, torch.tensor([0, 0.65, 0])).tolist() == [0]


def test_set_nms_spares_only_the_same_proposals_boxes():
    boxes, scores = tensor([[0, 0, 40, 100]] * 3), torch.tensor([0.7, 0.8, 0.9])
    assert set_nms(boxes, scores, torch.tensor([4, 2, 4])).tolist() == [2, 0]


def test_r2nms_goes_by_the_visible_boxes():
    visible = tensor([[0, 0, 40, 100], [40, 0, 50, 100], [1, 0, 41, 100]])
    assert r2nms(visible, torch.tensor([0.9, 0.8, 0.7])).tolist() == [0, 1]


def test_boxes_without_area_and_half_precision():
    boxes = torch.zeros(70, 4, dtype=torch.bfloat16)
    scores = torch.ones(70, dtype=torch.bfloat16)
    assert adaptive_nms(boxes, scores, scores * 0).tolist() == list(range(70))
    assert greedy_nms(boxes, scores).tolist() == list(range(70))
