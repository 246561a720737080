import pytest
import torch
from mmdet.models.roi_heads.bbox_heads import MultiInstanceBBoxHead
from mmengine.structures import InstanceData

from mmped import zoo
from mmped.models.utils import recording
from tests.boxes import crowded_boxes, tensor
from tests.models.scale.helpers import head_of, maps, sample
from tests.shipped import shipped

PERSON, LEFT_HALF = [80, 20, 110, 100], [-50, -50, 64, 200]


@pytest.mark.parametrize(
    ('config', 'channels', 'strides', 'scores'),
    [
        ('ssd', 64, (8, 16, 32, 64), 'cls_convs.0'),
        ('retinanet', 32, (8, 16, 32, 64), 'retina_cls'),
        ('fcos', 32, (8, 16, 32), 'conv_cls'),
        ('centernet', 96, (4,), 'heatmap_head'),
        ('cornernet', 24, (4,), 'tl_heat.0'),
    ],
)
def test_an_ignore_region_teaches_nothing(config, channels, strides, scores):
    head = head_of(f'{config}_r18_quickstart', 'bbox_head')
    x, taught = maps(channels, strides), []
    for regions in ([], [LEFT_HALF]):
        with recording(head.get_submodule(scores)) as calls:
            losses = head.loss(x, [sample([PERSON], regions)])
        total = sum(sum(own) if isinstance(own, list) else own for own in losses.values())
        (gradient,) = torch.autograd.grad(total, calls[0][1])
        left, right = gradient.chunk(2, 3)
        taught.append((bool(left[..., :-1].any()), bool(right.any())))
    assert taught == [(True, True), (False, True)]


def test_centernet_learns_whole_boxes_and_no_centre_off_the_map():
    head = head_of('centernet_r18_quickstart', 'bbox_head')
    with recording(head.wh_head) as calls:
        losses = head.loss(maps(96, [4]), [sample([[-8, 0, 24, 200], [-30, 0, 10, 40]])])
    (gradient,) = torch.autograd.grad(losses['loss_wh'], calls[0][1])
    assert gradient[0, 0].nonzero().tolist() == [[25, 2]]
    assert losses['loss_wh'].item() == pytest.approx(0.1 * (8 + 50) / 2, abs=0.01)


def test_a_corner_off_the_map_is_learnt_at_its_edge():
    head = head_of('cornernet_r18_quickstart', 'bbox_head')
    with recording(head.tl_heat[0]) as calls:
        losses = head.loss(maps(24, [4]), [sample([[-8, 20, 24, 200]])])
    (gradient,) = torch.autograd.grad(losses['det_loss'], calls[0][1])
    assert (gradient[0, 0] < 0).nonzero().tolist() == [[5, 0]]


@pytest.fixture
def crowddet():
    return head_of('crowddet_r18_quickstart', 'roi_head')


def test_crowddets_loss_is_the_stock_one(crowddet):
    outputs = [torch.randn(4, width) for width in (4, 2, 4, 2, 8)]
    labels = torch.tensor([[1, 1], [1, 0], [0, 0], [1, -1]])
    stock = MultiInstanceBBoxHead.emd_loss(crowddet.bbox_head, *outputs, labels)
    assert torch.allclose(crowddet.bbox_head.emd_loss(*outputs, labels), stock)


def test_crowddet_takes_no_ignore_region_for_a_person(crowddet):
    proposals = [InstanceData(bboxes=tensor([[0, 0, 30, 80], PERSON]))]
    with recording(crowddet.bbox_roi_extractor) as calls:
        crowddet.loss(maps(32, (4, 8, 16, 32)), proposals, [sample([], [[0, 0, 30, 80]])])
    assert len(calls[0][1]) == 1


def test_set_nms_spares_a_proposals_second_person_and_keeps_the_best(crowddet):
    far = [0, 0, 9, 9]
    boxes = torch.tensor([[*far, 0], [*PERSON, 1], [*PERSON, 2], [*PERSON, 2.0]])
    scores = torch.tensor([0.25, 0.625, 0.5, 0.75])
    assert crowddet.bbox_head.set_nms(boxes, scores, 0, 0.5, 2)[1].tolist() == [0.75, 0.5]


def test_set_nms_keeps_what_the_stock_loop_does(crowddet):
    boxes, scores = crowded_boxes(200)
    numbered = torch.cat([boxes, torch.arange(200)[:, None] % 100], 1)
    stock = MultiInstanceBBoxHead.set_nms(numbered, scores, 0.1, 0.5, 200)[1]
    ours = crowddet.bbox_head.set_nms(numbered, scores, 0.1, 0.5)[1]
    assert ours.tolist() == sorted(stock.tolist(), reverse=True)


def test_crowdhuman_baselines_leave_room_for_a_crowd():
    configs = [shipped(path.stem) for path in zoo.ROOT.glob('configs/baselines/*_crowdhuman.py')]
    assert len(configs) == 9
    for cfg in configs:
        testing = cfg.model.test_cfg.get('rcnn', cfg.model.test_cfg)
        assert testing.get('max_per_img', testing.get('topk')) == 500
