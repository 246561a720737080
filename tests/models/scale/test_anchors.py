import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from mmengine.structures import InstanceData
from torch.nn.functional import softplus

from mmped.models.scale.anchors import (
    BestBoxesAssigner,
    Targets,
    UprightAnchorGenerator,
    assign,
    mined_loss,
)
from mmped.models.task_modules.assignment import RegionAwareAssigner
from tests.boxes import tensor
from tests.models.scale.helpers import sample


def test_each_level_has_its_own_heights_about_its_cells_centres():
    generator = UprightAnchorGenerator([8, 16], [(20, 40), (80,)], aspect_ratio=0.5)
    fine, coarse = generator.grid_priors([(1, 1), (1, 2)], device='cpu')
    assert fine.tolist() == [[-1, -6, 9, 14], [-6, -16, 14, 24]]
    assert coarse.tolist() == [[-12, -32, 28, 48], [4, -32, 44, 48]]


@given(st.integers(1, 4), st.integers(1, 8), st.integers(1, 3), st.integers(0, 1000))
def test_the_assigner_equals_a_plain_loop(people, boxes, best, seed):
    overlaps = torch.rand(people, boxes, generator=torch.Generator().manual_seed(seed))
    assigner = BestBoxesAssigner(pos_iou_thr=0.9, neg_iou_thr=0.5, best=best)
    result = assigner.assign_wrt_overlaps(overlaps, 10 + torch.arange(people))
    rows = overlaps.tolist()
    for box, number in enumerate(result.gt_inds.tolist()):
        ious = [(row[box], person + 1) for person, row in enumerate(rows)]
        claims = [(iou, who) for iou, who in ious if iou in sorted(rows[who - 1])[-best:]]
        iou, who = max(claims or ious)
        assert number == (who if claims or iou >= 0.9 else 0 if iou < 0.5 else -1)
        assert result.labels[box] == (9 + number if number > 0 else -1)


def test_a_person_claims_no_box_that_misses_them():
    assigner = BestBoxesAssigner(pos_iou_thr=0.5, neg_iou_thr=0.5, best=3)
    boxes = InstanceData(priors=tensor([[0, 0, 10, 10], [50, 50, 60, 60]]))
    assert assigner.assign(boxes, sample([[0, 0, 10, 90]]).gt_instances).gt_inds.tolist() == [1, 0]


def test_targets_of_a_person_a_region_and_an_empty_image():
    person, region = [0, 0, 10, 22], [40, 0, 80, 40]
    anchors = tensor([[0, 0, 10, 20], [50, 0, 60, 20], [90, 0, 100, 20]]).expand(2, -1, -1)
    assigner = RegionAwareAssigner(BestBoxesAssigner(pos_iou_thr=0.5, neg_iou_thr=0.5), 0.5)
    targets = assign(assigner, anchors, [sample([person], [region]), sample()])
    assert targets.positive.tolist() == [[True, False, False], [False] * 3]
    assert targets.negative.tolist() == [[False, False, True], [True] * 3]
    assert targets.boxes[0, 0].tolist() == person


def test_mining_takes_the_hardest_negatives_or_any():
    logits = torch.tensor([[1.0, 9, 3, 2, *[-5] * 50]])
    index = torch.arange(54)[None]
    targets = Targets(index == 0, index > 1, None, None)
    expected = softplus(torch.tensor([-1.0, 3, 2])).mean()
    assert mined_loss(logits, targets, 2) == pytest.approx(expected)
    torch.manual_seed(0)
    assert mined_loss(logits, targets, 2, hardest=False) < expected / 2
