import copy

import pytest
import torch
from mmdet.registry import MODELS

from mmped.models.scale.ar_ped import DecoderEncoder, _filled_box_loss
from tests.models.scale.helpers import SIZE, depends, head_of, maps, sample
from tests.shipped import shipped

PERSON = [40, 16, 72, 96]


@pytest.fixture
def head():
    narrow = dict(in_channels=[4, 4, 4], phase_channels=[[4, 6, 8], [6, 8]], feat_channels=8)
    return head_of('ar-ped_vgg16_caltech', 'bbox_head', **narrow)


def test_the_decoder_carries_features_down_and_the_encoder_up():
    fine, coarse = levels = maps([2, 3], (8, 16))
    decoded, encoded = DecoderEncoder([2, 3], [4, 5]).eval()(levels)
    assert depends(decoded[0], coarse)
    assert not depends(decoded[1], fine)
    assert depends(encoded[1], fine)


def test_a_phase_reads_the_last_ones_logits_without_training_them(head):
    x = maps(4, (4, 8, 16))
    before = head(x).logits
    assert not depends(before[2], *head.logits[0].parameters(), *head.logits[1].parameters())
    assert depends(before[2], *head.codecs[0].parameters())
    head.logits[0].bias.data += 5
    after = head(x).logits
    assert not torch.allclose(before[1], after[1])
    assert not torch.equal(before[2], after[2])


def test_each_phase_has_fewer_positives(head):
    outputs = head(maps(4, (4, 8, 16)))
    logits = [torch.zeros_like(own, requires_grad=True) for own in outputs.logits]
    losses = head.loss_by_maps(outputs._replace(logits=logits), [sample([PERSON])])
    raised = [
        int((torch.autograd.grad(losses[f'p{phase}.loss_cls'], own)[0] < 0).sum())
        for phase, own in enumerate(logits)
    ]
    assert raised[0] > raised[1] > raised[2] > 0
    assert losses['p2.loss_cls'].item() == pytest.approx(10 * losses['p0.loss_cls'].item())
    assert len(outputs.masks) == 3


def test_the_masks_learn_filled_boxes_outside_ignore_regions():
    logits = torch.zeros(1, 1, 16, 16, requires_grad=True)
    _filled_box_loss(logits, [sample([PERSON], [[0, 0, 16, 16]])]).backward()
    expected = torch.ones(16, 16)
    expected[2:12, 5:9], expected[:2, :2] = -1, 0
    assert torch.equal(logits.grad[0, 0].sign(), expected)


@torch.no_grad()
def test_the_crop_classifiers_logit_joins_the_best_detections():
    model = MODELS.build(copy.deepcopy(shipped('ar-ped_r18_quickstart').model)).eval()
    model.crop_classifier.output.weight.zero_()
    model.crop_classifier.output.bias.fill_(2)
    images = torch.randn(1, 3, SIZE, SIZE)
    judged = model.predict(images, [sample()])[0].pred_instances.scores
    model.test_cfg.rescore = False
    alone = model.predict(images, [sample()])[0].pred_instances.scores
    assert torch.allclose(judged[:20].logit(), alone[:20].logit() + 2, atol=1e-4)
    assert torch.equal(judged[20:], alone[20:])
