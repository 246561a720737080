"""Every head that takes parts, on small copies of MMDetection's detectors."""

import copy
import functools

import pytest
import torch
from mmdet.registry import MODELS
from mmdet.structures import DetDataSample
from mmengine import Config
from mmengine.structures import InstanceData
from torch.testing import assert_close

from mmped.apis import load_config
from mmped.errors import InputError
from mmped.ops.crowding import crowd_density
from tests.boxes import tensor

SIZE = (96, 128)
PEOPLE = [[8, 6, 48, 90], [20, 4, 60, 92], [70, 20, 110, 80]]
WHOLE_IMAGE = [[-1000, -1000, 1000, 1000]]
# The stock config, the place of the head with the parts, and its class.
HOSTS = dict(
    faster=('faster_rcnn/faster-rcnn_r50_fpn_1x_coco.py', 'roi_head', 'PedRoIHead'),
    cascade=('cascade_rcnn/cascade-rcnn_r50_fpn_1x_coco.py', 'roi_head', 'PedCascadeRoIHead'),
    retina=('retinanet/retinanet_r50_fpn_1x_coco.py', 'bbox_head', 'PedRetinaHead'),
    fcos=(
        'fcos/fcos_r50-caffe_fpn_gn-head-center-normbbox-centeronreg-giou_1x_coco.py',
        'bbox_head',
        'PedFCOSHead',
    ),
)
NARROW = dict(reduced_channels=4, hidden_channels=4)
DENSITY = dict(density=dict(type='DensityBranch', **NARROW))
ALL_PARTS = dict(
    branches=dict(DENSITY, visible=dict(type='PartBoxBranch', **NARROW)),
    extra_losses=[dict(type='RepLoss')],
    suppression=dict(type='R2NMS'),
)
SMALL = dict(in_channels=32, out_channels=32, feat_channels=32, fc_out_channels=32, num_classes=2)
SMALL.update(stacked_convs=1, score_thr=0.0, nms_pre=100, num=64)


def shrink(settings):
    for key, value in settings.items() if isinstance(settings, dict) else enumerate(settings):
        if isinstance(value, dict | list):
            shrink(value)
        elif key in SMALL:
            settings[key] = SMALL[key]


@functools.cache
def stock_config(host):
    if host == 'csp':
        return load_config('csp_r18_quickstart', {'model.test_cfg.score_thr': 0.0}).model
    model = Config.fromstring(f"_base_ = 'mmdet::{HOSTS[host][0]}'", '.py').model
    shrink(model)
    model.backbone = dict(type='ResNet', depth=18, base_channels=4, norm_eval=False)
    model.neck.in_channels = [4, 8, 16, 32]
    return model


def build(host, ours=True, rpn=None, **parts):
    cfg = copy.deepcopy(stock_config(host))
    _, place, name = HOSTS.get(host, (None, 'bbox_head', 'CSPHead'))
    if ours:
        cfg[place].update(type=name, **parts)
        if 'rpn_head' in cfg:
            cfg.rpn_head.update(type='PedRPNHead', **(rpn or {}))
    torch.manual_seed(0)
    model = MODELS.build(cfg)
    model.init_weights()
    # Untrained, these two predict boxes too small to overlap.
    if host == 'fcos':
        model.bbox_head.conv_reg.bias.data.fill_(4)
    if host == 'csp':
        model.bbox_head.layers.predictors.scale.bias.data.fill_(3)
    return model


def samples(people=PEOPLE, regions=()):
    meta = dict(img_shape=SIZE, pad_shape=SIZE, ori_shape=(48, 64), scale_factor=(2.0, 2.0))
    boxes = tensor(people)
    labels = torch.zeros(len(boxes), dtype=torch.long)
    truth = InstanceData(
        bboxes=boxes, labels=labels, visible_bboxes=boxes + tensor([4, 4, -4, -30])
    )
    ignored = InstanceData(bboxes=tensor(regions))
    sample = DetDataSample(metainfo=meta, gt_instances=truth, ignored_instances=ignored)
    return [sample, copy.deepcopy(sample)]


def run(model, mode, *given):
    torch.manual_seed(1)
    images = torch.randn(2, 3, *SIZE)
    model.train(mode == 'loss')
    if mode == 'loss':
        return model.parse_losses(model(images, samples(*given), mode='loss'))[1]
    with torch.no_grad():
        return [s.pred_instances for s in model(images, samples(*given), mode='predict')]


def assert_same_detections(ours, theirs):
    for a, b in zip(ours, theirs, strict=True):
        assert len(a) > 0
        for name in ('bboxes', 'scores', 'labels'):
            assert_close(a[name], b[name])


@pytest.mark.parametrize('host', HOSTS)
def test_with_no_parts_a_head_equals_its_stock_parent(host):
    ours, stock = build(host), build(host, ours=False)
    ours.load_state_dict(stock.state_dict())
    assert_close(run(ours, 'loss'), run(stock, 'loss'), atol=0, rtol=0)
    assert_same_detections(run(ours, 'predict'), run(stock, 'predict'))


@pytest.mark.parametrize('host', [*HOSTS, 'csp'])
def test_with_zero_density_it_predicts_as_with_no_parts(host):
    plain = build(host)
    adaptive = build(host, branches=DENSITY)
    adaptive.load_state_dict(plain.state_dict(), strict=False)
    assert_same_detections(run(adaptive, 'predict'), run(plain, 'predict'))

    cfg = plain.test_cfg.get('rcnn', plain.test_cfg)
    suppression = dict(type='AdaptiveNMS', iou_threshold=cfg.nms.iou_threshold)
    adaptive = build(host, branches=DENSITY, suppression=suppression)
    adaptive.load_state_dict(plain.state_dict(), strict=False)
    assert_same_detections(run(adaptive, 'predict'), run(plain, 'predict'))

    (output,) = (m.output for m in adaptive.modules() if hasattr(m, 'MAX_DENSITY'))
    output.bias.data.fill_(1)
    (dense, _), (greedy, _) = run(adaptive, 'predict'), run(plain, 'predict')
    assert crowd_density(dense.bboxes[dense.labels == dense.labels[0]]).max() > 0.6
    assert dense.scores.sum() > greedy.scores.sum()


@pytest.mark.parametrize('host', [*HOSTS, 'csp'])
def test_an_ignore_region_teaches_nothing_even_with_nobody_there(host):
    def class_loss(people, regions):
        losses = run(build(host), 'loss', people, regions)
        return sum(v.item() for k, v in losses.items() if k.endswith(('cls', 'centre')))

    assert class_loss([], []) > 0
    assert class_loss([], WHOLE_IMAGE) == 0
    assert 0 < class_loss(PEOPLE, WHOLE_IMAGE) != class_loss(PEOPLE, [])


@pytest.mark.parametrize('host', [*HOSTS, 'csp'])
def test_parts_see_each_positive_with_its_own_person(host):
    model, seen = build(host, extra_losses=[dict(type='RepLoss')]), []
    (part,) = (m for m in model.modules() if type(m).__name__ == 'RepLoss')
    part.register_forward_pre_hook(lambda _, given: seen.extend(zip(*given, strict=True)))
    run(model, 'loss', [[4, 6, 44, 90], [80, 20, 120, 80]])
    assert seen
    for positives, people in seen:
        assert len(people) == 2
        assert positives.person.unique().tolist() == [0, 1]
        assert positives.bboxes.requires_grad
        centres = (positives.priors[:, 0] + positives.priors[:, 2]) / 2
        assert torch.equal(positives.person, (centres > 62).long())


@pytest.mark.parametrize('amp', [False, True])
@pytest.mark.parametrize('host', [*HOSTS, 'csp'])
def test_all_four_kinds_of_part_together(host, amp):
    channels = 96 if host == 'csp' else 32
    block = dict(type='Conv2d', in_channels=channels, out_channels=channels, kernel_size=1)
    model = build(host, modulators=[block], **ALL_PARTS)
    with torch.autocast('cpu', torch.bfloat16, enabled=amp):
        losses = run(model, 'loss')
    for name in ('loss_rep_gt', 'loss_rep_box', 'loss_density', 'loss_visible'):
        (value, *_) = (v for k, v in losses.items() if k.endswith(name))
        assert value.dtype == torch.float32
        assert 0 <= value < 100
    losses['loss'].backward()
    assert all(p.grad.abs().sum() > 0 for n, p in model.named_parameters() if '.parts.' in n)

    getattr(
        model, HOSTS.get(host, HOSTS['fcos'])[1]
    ).parts.branches.visible.output.weight.data.zero_()
    with torch.autocast('cpu', torch.bfloat16, enabled=amp):
        found = run(model, 'predict')[0]
    assert set(found.keys()) == {'bboxes', 'scores', 'labels', 'density', 'visible_bboxes'}
    # A silent branch predicts the full box, so both must have been rescaled.
    assert_close(found.visible_bboxes, found.bboxes)


def test_a_proposal_carries_its_anchors_density_to_the_final_suppression():
    parts = dict(from_proposals=['density'], suppression=dict(type='AdaptiveNMS'))
    unclipped = dict(type='DeltaXYWHBBoxCoder', clip_border=False)
    model = build('faster', rpn=dict(branches=DENSITY, bbox_coder=unclipped), **parts)
    assert run(model, 'loss')['rpn_loss_density'] > 0
    output = model.rpn_head.parts.branches.density.output
    output.weight.data.zero_()
    output.bias.data = torch.tensor([0.25, 0.5, 0.75])  # by aspect ratio, from wide to tall
    found = run(model, 'predict')[0]
    height, width = (found.bboxes[:, 2:] - found.bboxes[:, :2]).flip(1).T
    inside = (found.bboxes[:, :2] > 0).all(1) & (found.bboxes[:, 2:] < torch.tensor([64, 48])).all(
        1
    )
    expected = 0.5 + 0.25 * (height / width).log2().round()
    assert inside.any()
    assert_close(found.density[inside], expected[inside])

    with pytest.raises(InputError, match="no branch that gives 'density'"):
        run(build('faster', **parts), 'predict')
