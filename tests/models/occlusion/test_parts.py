"""The occlusion methods that are parts, against values worked out from their formulas."""

import math
from unittest import mock

import pytest
import torch
from mmdet.registry import MODELS
from mmengine.structures import InstanceData
from torch.testing import assert_close

from mmped.config import load_config
from mmped.errors import InputError
from mmped.models import parts
from mmped.models.parts.base import Host, Parts, RoIs
from mmped.ops.body_parts import jittered, part_visibility, sub_boxes
from tests.boxes import iou, tensor
from tests.models.occlusion.helpers import (
    BODY,
    HEAD,
    NAN,
    TOP_HALF,
    detector,
    fix,
    maps,
    people,
    positives,
    sample,
)

HOST = Host(channels=4, output_channels=0, roi_size=(7, 7))
LN3 = math.log(3)  # the logit of 3/4
SURE, UNSURE = math.log(4 / 3), math.log(4)  # its cross-entropy when right and when wrong
FIVE = [[6, 0, 34, 23], [0, 23, 20, 59], [20, 23, 40, 59], [6, 54, 34, 77], [6, 77, 34, 100]]


def test_a_part_is_visible_where_the_visible_box_covers_over_half_of_it():
    assert_close(sub_boxes(tensor(BODY) + 10)[0], tensor(FIVE) + 10)
    seen = part_visibility(tensor([BODY] * 3), tensor([TOP_HALF, [0, 0, 19, 100], NAN]))
    assert seen[:2].tolist() == [[1, 1, 1, 0, 0], [0, 1, 0, 0, 0]]
    assert seen[2].isnan().all()


def test_or_cnn_adds_each_part_by_its_visibility():
    roi_head = detector('or-cnn_r18_quickstart').roi_head
    pooling = roi_head.parts.modulators[0] = parts.OcclusionAwarePooling(HOST._replace(channels=32))
    visible = torch.tensor([0.9, 0.7, 0.5, 0.3, 0.1]).repeat(2)
    logits = torch.stack([1 - visible, visible], 1).log()
    pooling.visibility.register_forward_hook(lambda *_: logits)
    x = [torch.cat([level, -level.flip(1)]) for level in maps()]
    found = roi_head._bbox_forward(x, torch.tensor([[1.0, *BODY], [0, *BODY]]))['bbox_feats']
    for image, own in zip((1.0, 0.0), found, strict=True):
        rois = torch.tensor([[image, *box] for box in (BODY, *FIVE)])
        whole, *five = roi_head.bbox_roi_extractor(x, rois)
        expected = whole + sum(o * part for o, part in zip(visible, five, strict=False))
        assert_close(own, expected, atol=1e-4, rtol=0)


def test_parts_that_fade_in_start_without_effect_and_can_gain_one():
    pooling, features = parts.OcclusionAwarePooling(HOST, fade_in=True), torch.randn(1, 4, 7, 7)
    result, _ = pooling(features, RoIs(tensor(BODY), lambda boxes: torch.ones(1, 5, 4, 7, 7)))
    assert torch.equal(result, features)
    result.sum().backward()
    assert pooling.gain.grad > 0


def test_or_cnns_visibility_loss_sums_five_parts_over_the_labelled_positives():
    own = positives([BODY] * 2, [0, 1], part_logits=torch.tensor([0, LN3]).expand(2, 5, 2))
    losses = parts.OcclusionAwarePooling(HOST).loss(
        [own], [people(BODY, BODY, visible=[TOP_HALF, NAN])]
    )
    assert losses['loss_part_visibility'].item() == pytest.approx(3 * SURE + 2 * UNSURE)


@pytest.mark.parametrize(('shifts', 'expected'), [((4, -4), 0), ((4, 12), 1.5), ((2, 2), 0.125)])
def test_aggloss_is_on_the_mean_error_of_each_person_with_several_boxes(shifts, expected):
    # In widths of 40 over a deviation of 0.1, the mean errors are 0, 2 and 0.5.
    boxes = tensor([[shift, 0, 40 + shift, 100] for shift in (*shifts, 30)])
    own = positives([BODY] * 3, [0, 0, 1], bboxes=boxes)
    losses = parts.AggLoss((0.1, 0.1, 0.2, 0.2))([own], [people(BODY, BODY, BODY)])
    assert losses['loss_agg'].item() == pytest.approx(expected)


def test_mgan_multiplies_the_original_features_by_one_map():
    attention, features = parts.MaskGuidedAttention(HOST, 4), torch.randn(2, 4, 7, 7)
    attention.attention[-1].weight.data.normal_()
    modulated, raw = attention(features, None)
    assert raw['mask_logits'].std((1, 2)).min() > 0
    assert_close(modulated, features * raw['mask_logits'].sigmoid()[:, None])


def test_mgans_losses_follow_the_visible_box():
    truth = [people(BODY, BODY, BODY, visible=[[0, 0, 40, 30], BODY, NAN])]  # 2 rows of 7, and all
    logits = torch.tensor([0, LN3]).expand(3, 2)  # a person with probability 1/4
    own = [positives([BODY] * 3, [0, 1, 2], mask_logits=torch.full((3, 7, 7), LN3), logits=logits)]
    mask = parts.MaskGuidedAttention(HOST, 4).loss(own, truth)['loss_visible_mask']
    assert mask.item() == pytest.approx(0.5 * (9 * SURE + 5 * UNSURE) / 14)
    occlusion = parts.OcclusionSensitiveLoss()(own, truth)['loss_occlusion']
    assert occlusion.item() == pytest.approx((5 / 7 * UNSURE + 0) / 2)


@pytest.mark.parametrize('guide', ['Self', 'Box', 'Part'])
def test_channel_attention_gives_each_roi_one_weight_a_channel(guide):
    options = dict(reduction=1) if guide == 'Self' else dict(hidden_channels=8)
    attention = MODELS.build(dict(type=f'{guide}GuidedAttention', host=HOST, **options))
    features = torch.rand(2, 4, 7, 7) * tensor([1, 2, 3, 4, 9, 1, 1, 1])[..., None, None] + 1
    weights = attention(features, RoIs(tensor([BODY] * 2), None))[0] / features
    assert_close(weights, weights[:, :, :1, :1].expand_as(weights))
    assert not torch.equal(weights[0], weights[1])
    fix(attention.weights[-1], 0, LN3, -LN3, 0)
    weights = attention(features, None)[0] / features
    assert_close(weights[0, :, 0, 0], torch.tensor([0.5, 0.75, 0.25, 0.5]))


def test_box_guidance_learns_the_nearest_pattern_and_reads_it():
    attention = parts.BoxGuidedAttention(HOST, 8)
    visible = [[0, 0, 40, 90], [0, 0, 40, 40], [0, 0, 15, 100], [22, 0, 40, 100], NAN]
    shares = torch.tensor([0.1, 0.2, 0.3, 0.4])
    for person, share in enumerate([*shares, 1]):
        own = positives([BODY], [person], pattern_logits=shares.log()[None])
        loss = attention.loss([own], [people(*[BODY] * 5, visible=visible)])['loss_pattern']
        assert loss.item() == pytest.approx(-math.log(share))
    fix(attention.patterns[-1], *shares.log())
    assert_close(attention.guide(torch.randn(1, 4, 7, 7))[0][0, -4:], shares)


def test_part_guidance_reads_the_heat_maps_without_training_them():
    attention = parts.PartGuidedAttention(HOST, 8, dict(convs=1, hidden_channels=4))
    features = torch.randn(2, 4, 7, 7)
    before, _ = attention(features, None)
    before.sum().backward()
    assert all(parameter.grad is None for parameter in attention.pose.parameters())
    fix(attention.pose.layers[-1], -20)
    assert not torch.allclose(attention(features, None)[0], before)


def test_a_key_point_is_one_cell_or_absent():
    branch = parts.KeypointBranch(HOST, 1, 4, loss_weight=1)
    logits = torch.full((1, 17, 14, 14), -50.0)
    logits[0, 0, 2, 10] = logits[0, 1, 0, 0] = LN3
    raw, prior = logits.flatten(1), [[100, 0, 128, 140]]  # cells of 2 × 10 pixels
    points = branch.decode(raw, InstanceData(priors=tensor(prior)))[0]
    assert_close(points[0], torch.tensor([121, 25, 0.75]))
    assert points[2:, 2].max() < 1e-6

    truth = people(BODY, BODY)
    truth.keypoints = torch.full((2, 17, 2), torch.nan)
    truth.keypoints[0, 0], truth.keypoints[0, 2] = torch.tensor([[120.5, 29], [99, 29]])
    own = positives(prior * 2, [0, 1], keypoints=raw.repeat(2, 1))
    # The nose is found, a hidden eye is imagined, one is outside, and nobody labelled person 1.
    assert branch.loss([own], [truth]).item() == pytest.approx((SURE + UNSURE) / 17)
    assert branch.loss([own], [people(BODY, BODY)]) == 0


def test_pedhunter_learns_the_filled_head_box_and_predicts_without_it():
    roi_head = detector('pedhunter_r18_quickstart').roi_head
    (guide,) = roi_head.parts.extra_losses
    fix(guide.mask_head.conv_logits, LN3)
    truth = people(BODY, BODY, head=[[10, 0, 30, 25], NAN])  # an eighth of the box
    loss = guide([positives([BODY] * 2, [0, 1])], [truth], maps())['loss_head_mask']
    assert loss.item() == pytest.approx(0.1 * (SURE + 7 * UNSURE) / 8)  # the config's weight

    calls = []
    for module in guide.modules():
        module.register_forward_hook(lambda *given: calls.append(given))
    assert roi_head.predict(maps(), [InstanceData(bboxes=tensor(BODY))], [sample(truth)])[0]
    assert not calls


@pytest.mark.parametrize('config', ['pedhunter_r18_quickstart', 'double-anchor_r18_quickstart'])
def test_jittered_copies_join_the_proposals(config):
    options = {'model.roi_head.jitter': dict(copies=50)}
    if 'pedhunter' in config:
        paper = load_config('pedhunter_r50_fpn_crowdhuman').model.train_cfg.rcnn.assigner
        options['model.train_cfg.rcnn.assigner.pos_iou_thr'] = paper.pos_iou_thr
    roi_head = detector(config, options).roi_head
    with mock.patch.object(roi_head, '_part_losses', return_value={}) as spy:
        truth = sample(people(BODY, head=[HEAD]))
        roi_head.loss(maps(), [InstanceData(bboxes=tensor([]))], [truth])
    (sampled,) = spy.call_args.args[2]
    # There were no proposals, so all but the person's own box are copies.
    overlaps = [iou(box, BODY) for box in sampled.priors.tolist() if box != BODY]
    if 'pedhunter' in config:
        assert min(overlaps) < 0.5 < 0.7 <= max(overlaps)
        assert not any(0.5 <= overlap < 0.7 for overlap in overlaps)
    else:
        assert len(set(overlaps)) == 50


def test_jitter_moves_each_side_by_up_to_a_share_of_the_size():
    moves = jittered(tensor(BODY), 500, 0.2) - tensor(BODY)
    for reach in (moves.amax(0), -moves.amin(0)):
        assert_close(reach, torch.tensor([8.0, 20, 8, 20]), rtol=0.03, atol=0)


@pytest.mark.parametrize(
    'part',
    [
        dict(modulators=[dict(type='MaskGuidedAttention')]),
        dict(extra_losses=[dict(type='OcclusionSensitiveLoss')]),
        dict(branches=dict(keypoints=dict(type='KeypointBranch'))),
    ],
)
def test_a_dense_head_refuses_a_part_that_needs_rois(part):
    with pytest.raises(InputError, match='give it to an RoI head'):
        Parts(Host(4, 5), **part)


@pytest.mark.parametrize(
    'config', ['bibox_r18_quickstart', 'jointdet_r18_quickstart', 'double-anchor_r18_quickstart']
)
def test_every_part_combines_with_every_head(config):
    narrow = dict(hidden_channels=4)
    kinds = ('OcclusionAwarePooling', 'MaskGuidedAttention', 'BoxGuidedAttention')
    changes = dict(
        modulators=[dict(type=kind, **narrow) for kind in kinds],
        branches=dict(keypoints=dict(type='KeypointBranch', convs=1, **narrow)),
        extra_losses=[dict(type=kind) for kind in ('AggLoss', 'OcclusionSensitiveLoss', 'RepLoss')],
    )
    few = {f'model.{cfg}.max_per_img': 8 for cfg in ('train_cfg.rpn_proposal', 'test_cfg.rpn')}
    model = detector(config, few | {f'model.roi_head.{key}': own for key, own in changes.items()})
    given = torch.randn(1, 3, 128, 128), [sample(people(BODY, visible=[TOP_HALF], head=[HEAD]))]
    with torch.autocast('cpu', torch.bfloat16):
        total, logged = model.parse_losses(model(*given, mode='loss'))
    for name in ('part_visibility', 'visible_mask', 'pattern', 'occlusion'):
        assert any(key.endswith(name) and value > 0 for key, value in logged.items())
    total.backward()
    assert all(parameter.grad.isfinite().all() for parameter in model.parameters())
    with torch.no_grad():
        found = model.eval()(*given, mode='predict')[0].pred_instances
    assert found.keypoints.shape[1:] == (17, 3)
