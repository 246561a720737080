import math

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from mmdet.registry import MODELS
from mmengine.structures import InstanceData
from torch.testing import assert_close

from mmped.apis import load_config
from mmped.models import CentreFocalLoss, CSPHead, CSPNeck
from mmped.models.task_modules.cells import BatchBoxes
from mmped.models.task_modules.csp_targets import csp_targets

SHAPE = (2, 2, 12, 14)
quarters = st.integers(-24, 72).map(lambda n: n / 4)
sides = st.integers(0, 48).map(lambda n: n / 4)
rows = st.tuples(quarters, quarters, sides, sides, st.integers(-1, 1), st.integers(0, 1))


def targets_by_loop(annotations):
    batch, _, height, width = SHAPE
    positive, gaussian = torch.zeros(SHAPE, dtype=torch.bool), torch.zeros(SHAPE)
    valid = torch.ones(batch, 1, height, width, dtype=torch.bool)
    scale, offset = torch.zeros(2, batch, 2, height, width)
    scale_mask, offset_mask = torch.zeros(2, batch, 1, height, width, dtype=torch.bool)

    def cells(x1, y1, x2, y2):
        return [
            (i, j) for i in range(height) for j in range(width) if x1 <= j < x2 and y1 <= i < y2
        ]

    def bell(i, k):
        return math.exp(-((i - k // 2) ** 2) / (2 * (0.15 * (k - 1) + 0.5) ** 2))

    people = []
    for x, y, w, h, label, b in annotations:
        if label >= 0 and w > 0 and h > 0 and 0 <= x + w / 2 < width and 0 <= y + h / 2 < height:
            people.append((x, y, w, h, label, b))
        else:
            for i, j in cells(math.floor(x), math.floor(y), math.ceil(x + w), math.ceil(y + h)):
                valid[b, 0, i, j] = False
    for x, y, w, h, label, b in people:
        x1, y1, x2, y2 = math.ceil(x), math.ceil(y), math.floor(x + w), math.floor(y + h)
        for i, j in cells(x1, y1, x2, y2):
            valid[b, 0, i, j] = True
            value = bell(i - y1, y2 - y1) * bell(j - x1, x2 - x1)
            gaussian[b, label, i, j] = max(value, gaussian[b, label, i, j])
        cx, cy = int(x + w / 2), int(y + h / 2)
        for i, j in cells(cx - 2, cy - 2, cx + 3, cy + 3):
            scale[b, :, i, j] = torch.tensor([h, w]).log()
            scale_mask[b, 0, i, j] = True
        offset[b, :, cy, cx] = torch.tensor([y + h / 2 - cy - 0.5, x + w / 2 - cx - 0.5])
        positive[b, label, cy, cx] = valid[b, 0, cy, cx] = offset_mask[b, 0, cy, cx] = True
    return positive, gaussian, valid, scale, scale_mask, offset, offset_mask


@given(st.lists(rows, max_size=8))
def test_targets_equal_a_plain_loop(annotations):
    table = torch.tensor(annotations).reshape(-1, 6).float()
    boxes = torch.cat([table[:, :2], table[:, :2] + table[:, 2:4]], 1)
    labels, images = table[:, 4:].long().unbind(1)
    ours = csp_targets(BatchBoxes(boxes, labels, images, images), SHAPE)
    assert_close(ours[:-1], targets_by_loop(annotations))


def people(*boxes, labels=None):
    return [
        InstanceData(bboxes=torch.tensor(boxes), labels=torch.tensor(labels or [0] * len(boxes)))
    ]


def test_small_people_keep_their_scale_beside_large_ones():
    crowd = people([24.0, 16, 40, 48], [16.0, 0, 52, 64])
    target = CSPHead().get_targets(torch.zeros(1, 1, 16, 16), crowd)
    assert target.scale[0, 0, 8, 8].item() == pytest.approx(math.log(32 / 4))


@pytest.mark.parametrize('aspect_ratio', [0.41, None])
def test_decoding_the_targets_returns_the_people(aspect_ratio):
    ratio = aspect_ratio or 0.7
    crowd = people(
        [-3.5, 9, -3.5 + 40 * ratio, 49], [60, 50.25, 60 + 70 * ratio, 120.25], labels=[1, 0]
    )
    head = CSPHead(num_classes=2, aspect_ratio=aspect_ratio)
    t = head.get_targets(torch.zeros(1, 2, 28, 32), crowd)
    maps = (t.positive * 20.0 - 10, t.scale[:, : 1 if aspect_ratio else 2], t.offset)
    found = head.predict_by_feat(maps, [dict(scale_factor=(2, 2))], rescale=True)[0]
    found = found[found.bboxes[:, 0].argsort()]
    assert_close(found.bboxes * 2, crowd[0].bboxes, atol=1e-4, rtol=0)
    assert found.labels.tolist() == [1, 0]


def test_centre_loss_follows_its_formula():
    logits = torch.tensor([0.8, 0.3, 0.3, 0.9]).logit()
    positive = torch.tensor([True, False, False, False])
    valid = torch.tensor([True, True, True, False])
    loss = CentreFocalLoss()(logits, positive, torch.tensor([0.7, 0.5, 0, 0]), valid)
    expected = -(0.2**2) * math.log(0.8) - (0.5**4 + 1) * 0.3**2 * math.log(0.7)
    assert loss.item() == pytest.approx(0.01 * expected)


def test_a_person_one_cell_tall_gives_a_bounded_loss():
    maps = torch.zeros(1, 1, 8, 8), torch.ones(1, 1, 8, 8), torch.zeros(1, 2, 8, 8)
    losses = CSPHead().loss_by_feat(maps, people([12.0, 12, 14, 16]))
    assert losses['loss_scale'].item() == pytest.approx(1 / 0.5 - 0.5)


def test_neck_features_start_with_length_ten_at_every_level():
    neck = CSPNeck([3, 4, 5, 6], out_channels=8, upsampling=(1, 2, 4, 8))
    (out,) = neck([torch.randn(1, 3 + i, 16 >> i, 24 >> i) for i in range(4)])
    assert_close(out.reshape(4, 8, 16, 24).norm(dim=1), torch.full((4, 16, 24), 10.0))


def test_maps_stay_float32_under_autocast():
    model = MODELS.build(load_config('csp_r18_quickstart').model)
    with torch.autocast('cpu', torch.bfloat16):
        images = torch.randn(1, 3, 64, 64)
        assert model.extract_feat(images)[0].dtype == torch.bfloat16
        assert {m.dtype for m in model(images, mode='tensor')} == {torch.float32}


def test_compiled_ops_never_see_channels_last():
    options = {
        'model.backbone': dict(depth=50, base_channels=8, dcn=dict(type='DCN')),
        'model.backbone.stage_with_dcn': (False, False, False, True),
    }
    model = MODELS.build(load_config('csp_r18_quickstart', options).model)
    assert model.extract_feat(torch.randn(1, 3, 96, 96))[0].shape == (1, 96, 24, 24)
    assert all(parameter.is_contiguous() for parameter in model.parameters())


def test_with_an_offset_radius_every_nearby_cell_decodes_to_the_person():
    crowd, head = people([21.0, 10, 41.5, 60]), CSPHead(train_cfg=dict(offset_radius=2))
    t = head.get_targets(torch.zeros(1, 1, 16, 16), crowd)
    cells = t.offset_mask.flatten().nonzero().T
    assert_close(head.decode(t.scale, t.offset, cells)[0], crowd[0].bboxes.expand(25, 4))
