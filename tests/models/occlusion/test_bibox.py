import math

import pytest
import torch
from mmdet.registry import MODELS
from mmengine.structures import InstanceData
from torch.nn.functional import interpolate
from torch.testing import assert_close

from tests.boxes import tensor
from tests.models.occlusion.helpers import BODY, NAN, TOP_HALF, detector, fix, maps, people, sample


@pytest.fixture
def roi_head():
    unaided = {'model.train_cfg.rcnn.sampler.add_gt_as_proposals': False}
    roi_head = detector('bibox_r18_quickstart', unaided).roi_head
    roi_head.visible_weight = 1
    fix(roi_head.bbox_head.fc_reg)
    fix(roi_head.part_head.fc_reg)
    return roi_head


def losses(roi_head, proposal, visible):
    truth = sample(people(BODY, visible=[visible]))
    return roi_head.loss(maps(), [InstanceData(bboxes=tensor(proposal))], [truth])


def test_the_visible_head_regresses_from_the_same_proposal(roi_head):
    # Up by a quarter of the height, and half as tall, over deviations of 0.1 and 0.2.
    expected = 0.25 / 0.1 + math.log(2) / 0.2
    assert losses(roi_head, BODY, TOP_HALF)['visible.loss_bbox'].item() == pytest.approx(expected)
    assert losses(roi_head, BODY, NAN)['visible.loss_bbox'] == 0


def test_a_proposal_that_misses_the_visible_box_is_a_negative_and_shrinks(roi_head):
    legs = [0, 30, 40, 100]  # an IoU of 0.7, and 0.4 of the visible box
    assert losses(roi_head, legs, BODY)['loss_bbox'] > 0
    negative = losses(roi_head, legs, TOP_HALF)
    assert negative['loss_bbox'] == 0
    assert negative['visible.loss_bbox'].item() == pytest.approx(2 * 3 / 0.2)


def test_the_score_is_the_softmax_of_both_heads_logits(roi_head):
    fix(roi_head.bbox_head.fc_cls, math.log(2), 0)
    fix(roi_head.part_head.fc_cls, math.log(3), 0)
    fix(roi_head.part_head.fc_reg, 0, -2.5, 0, -math.log(2) / 0.2)
    assert losses(roi_head, BODY, BODY)['loss_cls'].item() == pytest.approx(math.log(3 / 2))
    assert losses(roi_head, BODY, BODY)['visible.loss_cls'].item() == pytest.approx(math.log(4 / 3))
    (found,) = roi_head.predict(
        maps(), [InstanceData(bboxes=tensor(BODY))], [sample(people())], True
    )
    assert found.scores.item() == pytest.approx(6 / 7)
    assert_close(2 * found.bboxes, tensor(BODY))
    assert_close(2 * found.visible_bboxes, tensor(TOP_HALF))


def test_the_deconvolution_starts_bilinear():
    layer = dict(type='RoIAlign', output_size=7, sampling_ratio=2)
    options = dict(roi_layer=layer, out_channels=3, featmap_strides=[4])
    ours = MODELS.build(dict(type='UpsamplingRoIExtractor', **options))
    plain = MODELS.build(dict(type='GatherRoIExtractor', **options))
    level, rois = torch.randn(1, 3, 16, 16), torch.tensor([[0.0, 20, 20, 60, 100]])
    doubled = interpolate(level, scale_factor=2, mode='bilinear')
    assert_close(ours([level], rois), plain([doubled], rois))
