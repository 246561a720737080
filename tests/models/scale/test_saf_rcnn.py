import math

import pytest
import torch
from mmengine.structures import InstanceData

from mmped.models.scale.saf_rcnn import HeightGate, TwinNeck
from tests.boxes import tensor
from tests.models.scale.helpers import depends, head_of, maps, sample

STRIDES = (4, 8, 16, 32)


def test_the_gate_is_the_papers_about_the_mean_training_height():
    gate = HeightGate(alpha=2, beta=5)
    for heights in ([], [40, 60], [], [80]):
        gate.observe(torch.tensor(heights))
    assert gate.mean_height == 60
    assert gate(torch.tensor(70.0)).item() == pytest.approx(1 / (1 + 2 * math.exp(-10 / 5)))


def test_height_decides_which_sub_network_answers():
    head = head_of('saf-rcnn_r18_quickstart', 'roi_head')
    head.gate.mean_height.fill_(60)
    x = maps(64, STRIDES)
    rois = torch.tensor([[0, 0, 0, 20, height] for height in (120.0, 60, 10)])
    for name in ('cls_score', 'bbox_pred'):
        for row, large_share in enumerate([1 / (1 + math.exp(-6)), 0.5, 1 / (1 + math.exp(5))]):
            output = head._bbox_forward(x, rois)[name][row, 0]
            layer = dict(cls_score='fc_cls', bbox_pred='fc_reg')[name]
            biases = [getattr(own, layer).bias for own in (head.bbox_head, head.small_head)]
            large, small = (own[0].item() for own in torch.autograd.grad(output, biases))
            assert (large, small) == pytest.approx((large_share, 1 - large_share), abs=1e-6)


def test_each_sub_network_reads_its_own_maps():
    head = head_of('saf-rcnn_r18_quickstart', 'roi_head')
    neck = TwinNeck('ChannelMapper', in_channels=[2] * 4, out_channels=32)
    head.gate.mean_height.fill_(-1e4)  # everybody is large
    scores = head._bbox_forward(neck(maps(2, STRIDES)), torch.tensor([[0.0, 0, 0, 20, 50]]))
    assert depends(scores['cls_score'], *neck.large.parameters())
    assert not depends(scores['cls_score'], *neck.small.parameters())


def test_training_moves_the_gate():
    head = head_of('saf-rcnn_r18_quickstart', 'roi_head')
    proposals = [InstanceData(bboxes=tensor([[0, 0, 20, 44], [60, 0, 90, 70]]))]
    losses = head.loss(maps(64, STRIDES), proposals, [sample([[0, 0, 20, 50]])])
    assert head.gate.mean_height == 50
    assert depends(losses['loss_cls'], head.gate.log_alpha)
    assert depends(losses['loss_cls'], head.gate.log_beta)
