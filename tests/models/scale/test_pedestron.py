import copy
from itertools import pairwise
from types import SimpleNamespace

import pytest
import torch
from mmengine.structures import InstanceData

from mmped.models.utils import recording
from tests.boxes import tensor
from tests.models.scale.helpers import head_of, maps, sample
from tests.shipped import shipped

STRIDES = (4, 8, 16, 32)
CHAIN = ['crowdhuman', 'crowdhuman-eurocity', 'crowdhuman-eurocity-citypersons']


@pytest.fixture
def masked_head():
    paper = copy.deepcopy(shipped('cascade-rcnn_r50_fpn_citypersons').model.roi_head)
    masks = dict(paper.mask_head, in_channels=32, num_convs=1, conv_out_channels=4)
    changes = dict(type=paper.type, mask_roi_extractor=paper.mask_roi_extractor, mask_head=masks)
    return head_of('cascade-rcnn_r18_quickstart', 'roi_head', **changes)


def test_each_stage_is_stricter():
    head = head_of('cascade-rcnn_r18_quickstart', 'roi_head')
    for stage in head.bbox_head:
        stage.fc_reg.weight.data.zero_()
    for iou, stages in ((0.55, 1), (0.65, 2), (0.75, 3)):
        proposals = [InstanceData(bboxes=tensor([[0, 0, 40, 100 * iou]]))]
        losses = head.loss(maps(32, STRIDES), proposals, [sample([[0, 0, 40, 100]])])
        assert [losses[f's{own}.loss_bbox'] > 0 for own in range(3)] == [
            own < stages for own in range(3)
        ]


def test_the_mask_branch_learns_the_part_of_an_roi_that_its_person_fills(masked_head):
    positive = SimpleNamespace(
        pos_priors=tensor([[0, 0, 28, 56]]), pos_gt_bboxes=tensor([[7, -9, 40, 40]])
    )
    with recording(masked_head.mask_head[1]) as calls:
        losses = masked_head.mask_loss(1, maps(32, STRIDES), [positive], None)
    (gradient,) = torch.autograd.grad(losses['loss_mask']['loss_mask'], calls[0][1])
    expected = torch.zeros(28, 28, dtype=torch.bool)
    expected[:20, 7:] = True
    assert torch.equal(gradient[0, 0] < 0, expected)


@torch.no_grad()
def test_no_mask_is_predicted(masked_head):
    proposals = [InstanceData(bboxes=tensor([[0, 0, 40, 100]]))]
    (found,) = masked_head.predict(maps(32, STRIDES), proposals, [sample()])
    assert sorted(found.keys()) == ['bboxes', 'labels', 'scores']


def test_each_link_of_the_chain_starts_from_the_last():
    links = [shipped(f'cascade-rcnn_hrnet-w32_{name}') for name in CHAIN]
    for before, after in pairwise(links):
        assert after.load_from == f'{before.work_dir}/epoch_{before.train_cfg.max_epochs}.pth'
        assert after.model == before.model
    folders = [link.train_dataloader.dataset.data_root for link in links]
    assert folders == ['data/CrowdHuman/', 'data/ECP/', 'data/CityPersons/']


@pytest.mark.parametrize('backbone', ['hrnet-w32', 'r50_fpn'])
def test_the_configs_follow_pedestron(backbone):
    cfg = shipped(f'cascade-rcnn_{backbone}_citypersons')
    training, testing = cfg.model.train_cfg, cfg.model.test_cfg.rcnn
    assert [stage.assigner.pos_iou_thr for stage in training.rcnn] == [0.5, 0.6, 0.7]
    assert {stage.assigner.ignore_iof_thr for stage in (training.rpn, *training.rcnn)} == {0.7}
    assert cfg.model.roi_head.stage_loss_weights == [1, 0.5, 0.25]
    assert testing.nms == dict(type='soft_nms', iou_threshold=0.5)
    assert (testing.score_thr, testing.max_per_img) == (0.001, 100)
    assert (cfg.param_scheduler[0].end, cfg.optim_wrapper.clip_grad.max_norm) == (500, 35)
    assert cfg.custom_hooks[0].momentum == 0.001
    _, _, crop, colours, resize, *_ = cfg.train_dataloader.dataset.pipeline
    assert (colours.brightness_delta, crop.min_crop_size) == (180, 0.1)
    assert resize.scale == [(1216, 608), (2048, 1024)]
