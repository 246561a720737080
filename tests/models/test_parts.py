"""Each part against its formula."""

import itertools
import math

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from mmengine.structures import InstanceData
from torch.testing import assert_close

from mmped.errors import InputError
from mmped.models import DensityBranch, PartBoxBranch, RepLoss
from mmped.models.parts.base import Host, Parts
from mmped.ops.crowding import crowd_density, smooth_ln
from tests.boxes import area, box, common, iou, tensor

HOST = Host(channels=4, output_channels=5)


@pytest.mark.parametrize(
    ('x', 'sigma', 'value'), [(0.5, 0, 0.5), (0.5, 1, 0.6931), (0.75, 0.5, 1.1931)]
)
def test_smooth_ln(x, sigma, value):
    assert smooth_ln(torch.tensor(x), sigma).item() == pytest.approx(value, abs=1e-4)


@st.composite
def image(draw):
    """People, and rows of prediction, proposal and assigned person."""
    people = draw(st.lists(box, max_size=4))
    rows = st.lists(st.tuples(box, box, st.integers(0, max(len(people) - 1, 0))), max_size=6)
    return people, draw(rows) if people else []


def repulsion(images, **options):
    positives = [
        InstanceData(
            bboxes=tensor([row[0] for row in rows]).requires_grad_(),
            priors=tensor([row[1] for row in rows]),
            person=torch.tensor([row[2] for row in rows], dtype=torch.long),
        )
        for _, rows in images
    ]
    people = [InstanceData(bboxes=tensor(own)) for own, _ in images]
    return RepLoss(**options)(positives, people), positives


@given(st.lists(image(), min_size=1, max_size=3))
def test_reploss_equals_a_loop(images):
    def smooth(x, sigma):
        return -math.log(1 - x) if x <= sigma else (x - sigma) / (1 - sigma) - math.log(1 - sigma)

    rep_gt, rep_box = [], []
    for people, rows in images:
        for predicted, proposal, person in rows:
            others = [p for i, p in enumerate(people) if i != person and iou(proposal, p) > 0]
            bystander = max(others, key=lambda p: iou(proposal, p), default=None)
            share = common(predicted, bystander) / area(bystander) if bystander else 0
            rep_gt.append(smooth(share, 0.5))
        for a, b in itertools.combinations(rows, 2):
            if a[2] != b[2] and iou(a[0], b[0]) > 0:
                rep_box.append(smooth(iou(a[0], b[0]), 0.25))
    losses, _ = repulsion(images, gt_sigma=0.5, box_sigma=0.25)
    for name, terms in (('loss_rep_gt', rep_gt), ('loss_rep_box', rep_box)):
        expected = 0.5 * sum(terms) / max(len(terms), 1)
        assert losses[name].item() == pytest.approx(expected, abs=1e-5)
        assert losses[name].requires_grad


def test_reploss_pushes_a_box_off_its_neighbour():
    left, right = [0, 0, 40, 100], [30, 0, 70, 100]
    losses, (positives,) = repulsion([([left, right], [([5, -1, 45, 101], left, 0)])], gt_sigma=1)
    assert losses['loss_rep_gt'].item() == pytest.approx(-0.5 * math.log(1 - 15 / 40))
    losses['loss_rep_gt'].backward()
    assert_close(positives.bboxes.grad, torch.tensor([[0, 0, 0.5 / 25, 0]]))


def test_reploss_is_finite_for_coincident_boxes_under_mixed_precision():
    same = [0, 0, 40, 100]
    with torch.autocast('cpu', torch.bfloat16):
        losses, (positives,) = repulsion(
            [([same, same], [(same, same, 0), (same, same, 1)])], gt_sigma=1, box_sigma=1
        )
    total = sum(losses.values())
    total.backward()
    assert total.dtype == torch.float32
    assert total.item() == pytest.approx(-math.log(1e-6), rel=0.01)
    assert positives.bboxes.grad.isfinite().all()


@given(st.lists(box, max_size=6))
def test_density_equals_a_loop(people):
    expected = [
        max((iou(a, b) for j, b in enumerate(people) if j != i), default=0)
        for i, a in enumerate(people)
    ]
    assert crowd_density(tensor(people)).tolist() == pytest.approx(expected, abs=1e-6)


def test_the_density_loss_and_range():
    people = InstanceData(bboxes=tensor([[0, 0, 40, 100], [10, 0, 50, 100], [200, 0, 240, 100]]))
    positives = InstanceData(density=torch.tensor([[0.1], [0.2]]), person=torch.tensor([1, 2]))
    branch = DensityBranch(HOST, beta=1)
    assert branch.loss([positives], [people]).item() == pytest.approx((0.5**2 + 0.2**2) / 4)
    assert branch.decode(torch.tensor([[-1.0], [2]]), None).tolist() == pytest.approx([0, 0.9])


def test_a_part_box_decodes_its_own_target_and_skips_the_unlabelled():
    visible = tensor([[10, 5, 30, 60], [math.nan] * 4])
    people = InstanceData(bboxes=tensor([[0, 0, 40, 100]] * 2), visible_bboxes=visible)
    positives = InstanceData(person=torch.tensor([0, 1]))
    branch = PartBoxBranch(HOST)
    positives.visible_bboxes = branch.targets(positives, people).nan_to_num(7)
    assert_close(branch.decode(positives.visible_bboxes, people)[0], visible[0])
    assert branch.loss([positives], [people]) == 0

    del people.visible_bboxes
    with pytest.raises(InputError, match='LoadPedAnnotations'):
        branch.loss([positives], [people])


@pytest.mark.parametrize(
    ('suppression', 'supplier'), [('AdaptiveNMS', 'DensityBranch'), ('R2NMS', 'PartBoxBranch')]
)
def test_a_missing_field_names_the_part_that_supplies_it(suppression, supplier):
    with pytest.raises(InputError, match=f'{suppression} needs .*{supplier}'):
        Parts(HOST, suppression=dict(type=suppression))
