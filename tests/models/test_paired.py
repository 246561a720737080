import math

import pytest
import torch
from mmcv.ops import roi_align
from mmdet.registry import MODELS
from mmdet.structures import DetDataSample
from mmengine.structures import InstanceData
from torch.testing import assert_close

from mmped.apis import load_config
from mmped.models import PairedAssigner, PairedRoIExtractor
from tests.boxes import tensor

FULL, LEFT, RIGHT = [0, 0, 40, 100], [0, 0, 20, 100], [20, 0, 40, 100]


def people(*visible):
    labels = torch.zeros(len(visible), dtype=torch.long)
    return InstanceData(
        bboxes=tensor([FULL] * len(visible)), visible_bboxes=tensor(visible), labels=labels
    )


def test_an_anchor_must_also_cover_the_visible_box():
    assigner = PairedAssigner(0.7, 0.3, part_thr=0.7, match_low_quality=False)
    # The first two have IoU 0.8 with the person, and cover none and all of the head.
    anchors = InstanceData(priors=tensor([[0, 20, 40, 100], [0, 0, 40, 80], [90, 0, 130, 100]]))
    assert assigner.assign(anchors, people([10, 0, 30, 20])).gt_inds.tolist() == [-1, 1, 0]
    assert assigner.assign(anchors, people([math.nan] * 4)).gt_inds.tolist() == [1, 1, 0]


def test_a_person_whom_no_anchor_fits_keeps_the_best_one():
    anchors = InstanceData(priors=tensor([[0, 25, 40, 100], [0, 20, 40, 100]]))
    assigned = PairedAssigner(0.7, 0.3, part_thr=0.7).assign(anchors, people([10, 0, 30, 20]))
    assert assigned.gt_inds.tolist() == [-1, 1]


def test_a_pair_goes_to_the_person_whose_visible_box_it_has():
    pairs = InstanceData(priors=tensor([FULL] * 3))
    pairs.visible_bboxes = tensor([RIGHT, LEFT, [0, 0, 40, 10]])
    assigner = PairedAssigner(0.5, 0.5, match_low_quality=False)
    assert assigner.assign(pairs, people(LEFT, RIGHT)).gt_inds.tolist() == [2, 1, 0]


@pytest.mark.parametrize('masked', [False, True])
def test_both_boxes_are_pooled_at_the_full_boxs_level(masked):
    layer = dict(type='RoIAlign', output_size=4, sampling_ratio=2)
    extractor = PairedRoIExtractor(layer, 3, [4, 8], finest_scale=28, masked=masked)
    maps = [torch.randn(2, 3, 32, 32), torch.randn(2, 3, 16, 16)]
    part = [0, 0, 22, 30]  # alone, it would belong to the finer level
    full, visible = roi_align(maps[1], torch.tensor([[1.0, *FULL], [1, *part]]), 4, 1 / 8, 2)
    mask = torch.zeros(4, 4)
    mask[:1, :2] = 1
    expected = torch.cat([full * mask if masked else full, visible])
    assert_close(extractor(maps, torch.tensor([[1.0, *FULL, *part]]))[0], expected)


@pytest.mark.parametrize('part', ['visible', 'head'])
def test_each_box_is_refined_from_its_own_proposal(part):
    cfg = load_config('paired-rcnn_r18_r2nms_quickstart').model
    cfg.train_cfg.rcnn.assigner.part = part
    cfg.train_cfg.rcnn.sampler.add_gt_as_proposals = False
    cfg.roi_head.update(part=part, train_cfg=cfg.train_cfg.rcnn, test_cfg=cfg.test_cfg.rcnn)
    if part == 'head':
        cfg.roi_head.suppression = None
    head, field = MODELS.build(cfg.roi_head), f'{part}_bboxes'
    for twin in (head.bbox_head, head.part_head):
        twin.fc_reg.weight.data.zero_(), twin.fc_reg.bias.data.zero_()
    maps = [torch.randn(1, 32, 128 >> i, 128 >> i) for i in range(2, 6)]
    pairs = InstanceData(bboxes=tensor([FULL, FULL]), **{field: tensor([LEFT, RIGHT])})
    truth = InstanceData(bboxes=tensor([FULL]), labels=torch.tensor([0]))
    truth[field] = tensor([[2, 0, 22, 100]])
    sample = DetDataSample(
        gt_instances=truth, metainfo=dict(img_shape=(128, 128), scale_factor=(2, 2))
    )

    losses = head.loss(maps, [pairs.clone()], [sample])
    assert losses['loss_bbox'] == 0
    # A shift of a tenth of the width, over a standard deviation of 0.1, among two sampled pairs.
    assert losses[f'{part}.loss_bbox'].item() == pytest.approx(1 / 2)

    (found,) = head.predict(maps, [pairs], [sample], rescale=True)
    assert_close(found.bboxes * 2, tensor([FULL] * len(found)))
    kept = (found[field] * 2).tolist()
    # R2NMS keeps both people; plain NMS on the full boxes keeps one.
    assert sorted(kept) == [LEFT, RIGHT] if part == 'visible' else kept in ([LEFT], [RIGHT])
