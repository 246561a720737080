"""CSP against numbers from Pedestron's and the original authors' code."""

import pytest
import torch
from mmdet.apis import init_detector
from mmdet.registry import MODELS
from mmengine.structures import InstanceData
from torch import nn
from torch.testing import assert_close

from mmped.apis import load_config
from mmped.cli import main
from mmped.weights.pedestron import PEDESTRON_CSP
from tests.goldens import DetectorCase

pytestmark = pytest.mark.reference

GOLDEN = DetectorCase('csp')
SETTINGS = GOLDEN.case['settings']
TRUTHS = GOLDEN.case['ground_truths']
INPUTS = GOLDEN.tensors('inputs')
EXPECTED = GOLDEN.tensors('expected')
MAPS = ('centre_logits', 'log_height', 'offset')


def narrow_model(**head):
    cfg = load_config(PEDESTRON_CSP.config).model
    cfg.neck.update(in_channels=SETTINGS['neck_in'], out_channels=SETTINGS['neck_out_each'])
    cfg.test_cfg.update({key: SETTINGS[key] for key in ('nms_pre', 'score_thr', 'max_per_img')})
    cfg.test_cfg.nms.iou_threshold = SETTINGS['nms_iou']
    cfg.bbox_head.norm_cfg.num_groups = SETTINGS['norm_groups']
    cfg.bbox_head.update(
        in_channels=len(SETTINGS['neck_in']) * SETTINGS['neck_out_each'],
        feat_channels=SETTINGS['head_width'],
        train_cfg=cfg.train_cfg,
        test_cfg=cfg.test_cfg,
        **head,
    )
    model = nn.ModuleDict({part: MODELS.build(cfg[part]) for part in ('neck', 'bbox_head')})
    model.load_state_dict(PEDESTRON_CSP.convert(GOLDEN.tensors('weights')))
    return model


def levels():
    return {name: INPUTS[name].clone().requires_grad_() for name in ('c3', 'c4', 'c5')}


def maps_of(model, features=None):
    return model.bbox_head(model.neck(list((features or levels()).values())))


def instances(images):
    boxes = [torch.tensor(image).reshape(-1, 4) for image in images]
    return [InstanceData(bboxes=b, labels=torch.zeros(len(b), dtype=torch.long)) for b in boxes]


def losses_of(model, truth, features=None):
    people, ignored = instances(truth['people']), instances(truth['ignore'])
    losses = model.bbox_head.loss_by_feat(maps_of(model, features), people, ignored)
    return {name.removeprefix('loss_'): value for name, value in losses.items()}


def test_maps():
    model = narrow_model()
    assert_close(model.neck(list(levels().values()))[0], EXPECTED['neck'], atol=1e-3, rtol=0)
    for name, ours in zip(MAPS, maps_of(model), strict=True):
        assert_close(ours, EXPECTED[name], atol=1e-3, rtol=0)


def test_targets():
    # The case says which ground truth they belong to, as in "crowded: y, x, mask".
    truth = TRUTHS[GOLDEN.case['expected']['target_offset']['meaning'].split(':')[0]]
    t = narrow_model().bbox_head.get_targets(
        EXPECTED['centre_logits'], instances(truth['people']), instances(truth['ignore'])
    )
    assert_close(torch.cat([t.gaussian, t.valid, t.positive], 1), EXPECTED['target_centre'])
    assert_close(torch.cat([t.scale[:, :1], t.scale_mask], 1), EXPECTED['target_scale'])
    assert_close(torch.cat([t.offset, t.offset_mask], 1), EXPECTED['target_offset'])


@pytest.mark.parametrize('name', TRUTHS)
def test_pedestrons_losses_and_gradients(name):
    model, features, truth = narrow_model(), levels(), TRUTHS[name]
    losses = losses_of(model, truth, features)
    assert {k: v.item() for k, v in losses.items()} == pytest.approx(truth['losses'], rel=1e-3)

    sum(losses.values()).backward()
    tensors = {**dict(model.named_parameters()), **features}
    norms = {n: tensors[PEDESTRON_CSP.rename(n)].grad.norm().item() for n in truth['grad_norms']}
    assert len(norms) == len(tensors)
    assert norms == pytest.approx(truth['grad_norms'], rel=2e-2)


@pytest.mark.parametrize('name', TRUTHS)
def test_the_authors_losses(name):
    losses = losses_of(narrow_model(loss_scale=dict(type='SmoothL1Loss')), TRUTHS[name])
    expected = TRUTHS[name]['losses_original']
    assert {k: v.item() for k, v in losses.items()} == pytest.approx(expected, rel=1e-3)


@torch.no_grad()
def test_every_cells_box():
    model = narrow_model()
    centre, scale, offset = maps_of(model)
    cells = torch.arange(centre[0].numel()).expand(len(centre), -1)
    last = torch.tensor(SETTINGS['image_hw']).flip(1).repeat(1, 2)[:, None] - 1
    boxes = model.bbox_head.decode(scale, offset, cells).clamp(min=0).minimum(last)
    assert_close(boxes, EXPECTED['dense_boxes'], atol=0.02, rtol=0)


@torch.no_grad()
def test_detections():
    model = narrow_model()
    metas = [dict(img_shape=shape) for shape in SETTINGS['image_hw']]
    for i, found in enumerate(model.bbox_head.predict_by_feat(maps_of(model), metas)):
        expected = EXPECTED[f'detections_{i}']
        assert len(found) == len(expected)
        # As sets: near-equal scores can swap.
        distance, nearest = torch.cdist(expected[:, :4], found.bboxes, p=float('inf')).min(1)
        assert distance.max() < 0.02
        assert len(nearest.unique()) == len(expected)
        assert_close(found.scores[nearest], expected[:, 4], atol=1e-3, rtol=0)


@torch.no_grad()
def test_full_size_model_through_the_converter(tmp_path):
    source, target = tmp_path / 'theirs.pth', tmp_path / 'ours.pth'
    weights = {f'module.{name}': value for name, value in GOLDEN.full_weights().items()}
    torch.save({GOLDEN.full_model['settings']['checkpoint_key']: weights}, source)
    assert main(['convert', 'pedestron-csp', str(source), str(target)]) == 0

    model = init_detector(load_config(PEDESTRON_CSP.config), str(target), 'random', 'cpu')
    case = GOLDEN.tensors('full_case')
    image = model.data_preprocessor(dict(inputs=[case['image'].flip(0)]))['inputs']  # takes BGR
    top = model.backbone(image)[-1][0, : len(case['top_feature'])]
    assert_close(top, case['top_feature'], atol=1e-3, rtol=0)
    for name, ours in zip(MAPS, model(image, mode='tensor'), strict=True):
        assert_close(ours[0], case[name], atol=1e-3, rtol=0)
