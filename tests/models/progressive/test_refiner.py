import numpy as np
import pytest
import torch

from mmped.models.progressive.matching import match, match_in_two_rounds
from mmped.models.progressive.refiner import QueryRefiner

# An accepted box, a noisy copy of it, a noisy neighbour, and far away a noisy and a dropped box.
BOXES = torch.tensor(
    [[[0.0, 0, 10, 20], [0, 1, 10, 20], [3, 0, 13, 20], [50, 0, 60, 20], [80, 0, 90, 20]]]
)
LOGITS = torch.tensor([0.9, 0.5, 0.3, 0.1, 0.01]).logit().view(1, 5, 1)
FEATURES = torch.linspace(-1, 1, 40).view(1, 5, 8)


def refine(boxes=BOXES, logits=LOGITS, **options):
    torch.manual_seed(0)
    refiner = QueryRefiner(8, 5, **options)
    selection = refiner.select(logits)
    return selection, refiner(selection, FEATURES, boxes)


def test_only_noisy_queries_are_rescored():
    selection, _ = refine()
    assert selection.rows[0, :3].tolist() == [1, 2, 3]
    merged = selection.merge(LOGITS, torch.full((1, 5, 1), 7.0))
    assert merged.flatten().tolist() == [LOGITS[0, 0], 7, 7, 7, LOGITS[0, 4]]


def test_thresholds_move_the_split():
    selection, _ = refine(accept_score=0.4, drop_score=0.2)
    assert selection.accepted[0].tolist() == [True, True, False, False, False]
    assert selection.noisy[0].tolist() == [False, False, True, False, False]


@pytest.mark.parametrize(
    ('options', 'visible'),
    [
        (dict(), [[1, 1, 1, 0, 1], [1, 1, 1, 0, 1], [1, 0, 0, 1, 1]]),
        (dict(neighbour_iou=0.6), [[1, 1, 0, 0, 1], [1, 0, 1, 0, 1], [1, 0, 0, 1, 1]]),
    ],
)
def test_only_distant_noisy_queries_are_hidden(options, visible):
    assert refine(**options)[1].visible[0, :3].int().tolist() == visible


def test_a_box_without_area_sees_itself():
    _, local = refine(torch.zeros(1, 5, 4), torch.zeros(1, 5, 1))
    assert torch.equal(local.visible[0], torch.eye(5, dtype=torch.bool))


def test_an_accepted_box_changes_its_neighbours_only():
    moved = BOXES.clone()
    moved[0, 0] += 0.5
    changed = (refine()[1].features != refine(moved)[1].features).any(2)
    assert changed[0].tolist() == [False, True, True, False, False]


def test_everything_off_leaves_plain_attention():
    _, local = refine(relation=False, local_attention=False, new_embedding=False)
    assert torch.equal(local.features, FEATURES)
    assert local.position is None
    assert local.visible is None


def test_forbidden_pairs_are_never_matched():
    costs = np.array([[1, np.inf], [2, np.inf]], np.float32)
    assert match(costs).tolist() == [[0], [0]]


def test_accepted_queries_claim_people_before_cheaper_noisy_ones():
    costs = np.array([[5, 9], [0, 3], [0, 0]], np.float32)
    accepted, noisy = np.array([[1, 0, 0], [0, 1, 0]], bool)
    pairs, anybody_left = match_in_two_rounds(costs, accepted, noisy)
    assert (pairs.tolist(), anybody_left) == ([[1], [1]], True)
