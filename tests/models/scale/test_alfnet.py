import math

import pytest
import torch

from mmped.errors import InputError
from tests.models.scale.helpers import depends, head_of, maps, sample

STRIDES = (8, 16, 32, 64)


@pytest.fixture
def head():
    return head_of('alfnet_r18_quickstart', 'bbox_head')


def set_outputs(step, score, deltas):
    for predictor in step:
        predictor.logits.weight.data.zero_()
        predictor.deltas.weight.data.zero_()
        predictor.logits.bias.data.fill_(math.log(score / (1 - score)))
        predictor.deltas.bias.data = torch.tensor(deltas * 2)


def test_each_step_refines_the_last_ones_boxes_and_the_scores_multiply(head):
    set_outputs(head.steps[0], 0.8, [0, 0, math.log(2) / 0.2, 0])  # twice as wide
    set_outputs(head.steps[1], 0.5, [1 / 0.1, 0, 0, 0])  # right by its own width
    boxes, scores, _ = head.candidates(maps(64, STRIDES))
    half_height = 8 / 0.41
    assert boxes[0, 0].tolist() == pytest.approx([20, 4 - half_height, 52, 4 + half_height])
    assert torch.allclose(scores, torch.tensor(0.4))


def test_the_second_step_learns_from_the_first_ones_boxes_without_training_it(head):
    x, samples = maps(64, STRIDES), [sample([[44, 40.5, 76, 79.5]])]
    # This person is the anchor at (60, 60), twice as wide.
    set_outputs(head.steps[1], 0.5, [0.0] * 4)
    set_outputs(head.steps[0], 0.5, [0.0] * 4)
    before = head.loss(x, samples)
    set_outputs(head.steps[0], 0.5, [0, 0, math.log(2) / 0.2, 0])
    after = head.loss(x, samples)
    assert after['s1.loss_bbox'] < before['s1.loss_bbox'] / 2
    assert not depends(after['s1.loss_bbox'] + after['s1.loss_cls'], *head.steps[0].parameters())


def test_the_second_step_is_stricter(head):
    first, second = (wrapper.assigner for wrapper in head.assigners)
    assert (first.neg_iou_thr, first.pos_iou_thr) == (0.3, 0.5)
    assert (second.neg_iou_thr, second.pos_iou_thr, second.best) == (0.5, 0.7, 3)
    second.pos_iou_thr = second.neg_iou_thr = 0.1
    x, samples = maps(64, STRIDES), [sample([[44, 30, 70, 90]])]
    lax = head.loss(x, samples)
    second.pos_iou_thr = 0.7
    strict = head.loss(x, samples)
    assert lax['s0.loss_bbox'] == strict['s0.loss_bbox']
    assert lax['s1.loss_bbox'] > 2 * strict['s1.loss_bbox']


def test_detections_are_suppressed_whole_and_scaled_back(head):
    for step in head.steps:
        set_outputs(step, 0.9, [0.0] * 4)
    x, shrunk = maps(64, STRIDES), sample()
    shrunk.set_metainfo(dict(scale_factor=(0.5, 0.5)))
    (plain,), (scaled,) = head.predict(x, [shrunk]), head.predict(x, [shrunk], rescale=True)
    assert len(plain) == head.test_cfg.max_per_img
    assert plain.bboxes.min() < 0
    assert torch.equal(scaled.bboxes, 2 * plain.bboxes)


def test_every_step_needs_an_assigner():
    with pytest.raises(InputError, match='3 steps need as many'):
        head_of('alfnet_r18_quickstart', 'bbox_head', steps=3)
