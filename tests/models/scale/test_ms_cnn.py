import copy

import pytest
import torch
from mmcv.ops import roi_align
from mmdet.registry import MODELS
from torch.nn.functional import interpolate

from mmped.models.scale.ms_cnn import ContextRoIExtractor
from tests.models.scale.helpers import depends, head_of, maps, sample
from tests.shipped import shipped

STRIDES = (8, 16, 32, 64)


@pytest.fixture
def head():
    return head_of('ms-cnn_vgg16_caltech', 'rpn_head', in_channels=[4] * 4)


def test_each_anchor_of_each_level_has_its_own_predictor(head):
    kernels = [[predictor.kernel_size for predictor in branch] for branch in head.branches]
    assert kernels == [[(5, 3), (7, 5)]] * 3 + [[(5, 3)]]
    x = maps(4, STRIDES)
    for level, output in enumerate(head(x)):
        assert [depends(output, own) for own in x] == [own == level for own in range(4)]
        assert depends(output, *head.buffer.parameters()) == (level == 0)


@pytest.mark.parametrize(('level', 'person'), [(0, [46, 31, 74, 89]), (1, [24, -8, 88, 120])])
def test_a_person_is_learnt_by_the_branch_of_their_size(head, level, person):
    losses = head.loss(maps(4, STRIDES), [sample([person])])
    learning = [bool(losses[f'rpn{own}.loss_bbox'] > 0) for own in range(4)]
    assert learning == [own == level for own in range(4)]


def test_the_finest_branch_weighs_less(head):
    losses = head.loss([0 * level for level in maps(4, STRIDES)], [sample()])
    assert losses['rpn0.loss_cls'].item() == pytest.approx(0.9 * losses['rpn1.loss_cls'].item())


def test_an_roi_is_pooled_with_its_context_from_the_upsampled_map():
    layer = dict(type='RoIAlign', output_size=(8, 4), sampling_ratio=2)
    extractor = ContextRoIExtractor(layer, 3, featmap_strides=[4], upsampling=2)
    (level,) = maps(3, [8])
    box, context = torch.tensor([[[0.0, 40, 20, 60, 80]], [[0, 35, 5, 65, 95]]])
    enlarged = interpolate(level, scale_factor=2, mode='bilinear')
    expected = [roi_align(enlarged, rois, (8, 4), 1 / 4, 2) for rois in (box, context)]
    assert torch.allclose(extractor([level], box), torch.cat(expected, 1), atol=1e-5)


def test_the_second_stage_starts_from_all_of_the_first():
    first, second = shipped('ms-cnn-proposals_vgg16_caltech'), shipped('ms-cnn_vgg16_caltech')
    assert second.load_from == f'{first.work_dir}/iter_{first.train_cfg.max_iters}.pth'
    with torch.device('meta'):
        proposer, detector = (MODELS.build(copy.deepcopy(own.model)) for own in (first, second))
    assert (proposer.bbox_head.hardest, detector.rpn_head.hardest) == (False, True)
    missing, unexpected = detector.load_state_dict(proposer.state_dict(), strict=False)
    assert not unexpected
    assert all(name.startswith('roi_head.') for name in missing)
