"""JointDet and Double Anchor."""

import pytest
import torch
from mmengine.structures import InstanceData
from torch.testing import assert_close

from mmped.models.occlusion.head_rpn import as_heads, crossover
from mmped.models.occlusion.jointdet import bodies_of
from mmped.models.occlusion.relation import RelationModule, reconcile
from mmped.models.parts import JointNMS
from tests.boxes import iou, tensor
from tests.models.occlusion.helpers import BODY, HEAD, NAN, detector, fix, maps, people, sample

PAPERS_PLACE = (0.35, 0.05, 0.30, 0.15)
# Somebody whom NMS takes for a copy of BODY.
BEHIND, HEAD_BEHIND = [12, 0, 52, 100], [26, 5, 38, 20]


def scored(boxes, scores):
    labels = torch.zeros(len(scores), dtype=torch.long)
    return InstanceData(bboxes=tensor(boxes), scores=torch.tensor(scores), labels=labels)


def test_somebody_without_a_head_box_is_ignored_among_heads():
    heads = as_heads(sample(people(BODY, BEHIND, head=[HEAD, NAN]), regions=[[1, 2, 3, 4]]))
    assert heads.gt_instances.bboxes.tolist() == [HEAD]
    assert heads.gt_instances.full_bboxes.tolist() == [BODY]
    assert heads.ignored_instances.bboxes.tolist() == [[1, 2, 3, 4], BEHIND]


@pytest.mark.parametrize('config', ['jointdet_r18_quickstart', 'double-anchor_r18_quickstart'])
def test_head_anchors_are_matched_with_heads(config):
    rpn = detector(config).rpn_head
    rpn.loss(maps(), [sample(people(BODY, head=[HEAD]))])
    (sampled,) = rpn._raw_positive_infos['sampling_results']
    assert sampled.pos_gt_bboxes.unique(dim=0).tolist() == [HEAD]


def test_a_head_gives_the_body_of_the_authors_proportions():
    assert_close(bodies_of(tensor(HEAD), PAPERS_PLACE), tensor(BODY))


def test_a_pair_is_positive_when_both_boxes_fit_one_person():
    truth = people(BODY, BEHIND, head=[HEAD, HEAD_BEHIND])
    outside = [100, 0, 112, 15]
    far_body = [24, 0, 64, 100]  # holds the second head only, and fits only that person
    truth.bboxes[1] = tensor([16, 0, 56, 100])
    pairs, same = RelationModule(4, 4).sample(tensor(outside), tensor(far_body), truth)
    found = {(*pair, own) for pair, own in zip(pairs.tolist(), same.tolist(), strict=True)}
    second = truth.bboxes[1].tolist()
    assert found == {
        (*HEAD, *BODY, True),
        (*HEAD, *second, False),
        (*HEAD_BEHIND, *BODY, False),
        (*HEAD_BEHIND, *second, True),
        (*HEAD_BEHIND, *far_body, True),
    }
    _, same = RelationModule(4, 4, num=4).sample(tensor([HEAD] * 9), tensor([BODY] * 9), truth)
    assert same.tolist() == [True, False, False, False]


def test_relating_equals_the_layers_on_added_features():
    relation = RelationModule(4, 8)
    heads = tensor([HEAD, HEAD_BEHIND, [14, 60, 26, 75], [34, 5, 46, 20]])
    bodies = tensor([BODY, BEHIND])
    expected = relation(heads.repeat_interleave(2, 0) / 50, bodies.repeat(4, 1) / 50).softmax(1)
    # The third head is in the lower half, and the fourth only half in the first body.
    candidates = torch.tensor([[1, 1], [1, 1], [0, 0], [0, 1]])
    related = relation.relate(lambda boxes: boxes / 50, heads, bodies)
    assert_close(related, expected[:, 1].view(4, 2) * candidates)


def test_a_lonely_head_restores_its_body_or_is_dropped():
    false, sure_false = [100, 0, 112, 15], [100, 50, 112, 65]
    heads = scored([HEAD, sure_false, HEAD_BEHIND, false], [0.99, 0.95, 0.6, 0.5])
    cut, worse, weak, headless = (
        [28, 0, 68, 100],
        [13, 0, 53, 100],
        [11, 0, 51, 100],
        [70, 0, 90, 50],
    )
    candidates = scored([BODY, headless, cut, worse, BEHIND, weak], [0.9, 0.55, 0.8, 0.6, 0.7, 0.4])
    belong = [(HEAD, BODY), *((HEAD_BEHIND, body) for body in (cut, worse, BEHIND, weak))]

    def relate(heads, bodies, strength=0.95):
        table = [[(head, body) in belong for body in bodies.tolist()] for head in heads.tolist()]
        return strength * torch.tensor(table).reshape(len(heads), len(bodies))

    bodies, kept = reconcile(heads, candidates, candidates[:2], relate)
    assert bodies.bboxes.tolist() == [BODY, BEHIND, headless]
    assert_close(bodies.head_bboxes, tensor([HEAD, HEAD_BEHIND, NAN]), equal_nan=True)
    assert kept.bboxes.tolist() == [HEAD, sure_false, HEAD_BEHIND]

    for spare, strength in ((candidates, 0.85), (candidates[[0, 1, 5]], 0.95)):
        bodies, kept = reconcile(heads, spare, spare[:2], lambda *b, s=strength: relate(*b, s))
        assert bodies.bboxes.tolist() == [BODY, headless]
        assert kept.bboxes.tolist() == [HEAD, sure_false]


def test_jointdet_finds_the_person_whom_nms_removes():
    roi_head = detector(
        'jointdet_r18_quickstart', {'model.roi_head.head_place': PAPERS_PLACE}
    ).roi_head
    for head in (*roi_head.bbox_head, roi_head.head_stage.bbox_head):
        fix(head.fc_reg)
        fix(head.fc_cls, 1, 0)

    def relate(features, heads, bodies):
        return torch.cdist(bodies_of(heads, PAPERS_PLACE), bodies).lt(1).float()

    def predict():
        proposals = InstanceData(bboxes=tensor([HEAD, HEAD_BEHIND]))
        found = roi_head.predict(maps(), [proposals], [sample(people())], rescale=True)[0]
        return found[found.bboxes[:, 0].argsort()]

    assert iou(BODY, BEHIND) > 0.5
    roi_head.relation.relate = relate
    assert_close(2 * predict().bboxes, tensor([BODY, BEHIND]))
    assert_close(2 * predict().head_bboxes, tensor([HEAD, HEAD_BEHIND]))
    roi_head.box = 'head'
    assert_close(2 * predict().bboxes, tensor([HEAD, HEAD_BEHIND]))
    roi_head.box, roi_head.test_cfg.relation = 'full', None
    assert len(predict()) == 1


def test_crossover_replaces_only_a_poor_body_that_another_overlaps():
    good, poor, stray = [4, 0, 44, 100], [16, 0, 56, 100], [80, 0, 120, 100]
    crossed = crossover(tensor([good, poor, stray]), tensor([BODY, BEHIND]), tensor(BODY), 0.5)
    assert crossed.tolist() == [good, BEHIND, stray]


def test_head_anchors_propose_pairs_and_body_anchors_only_help_to_train():
    model = detector('double-anchor_r18_quickstart')
    rpn, x, samples = model.rpn_head, maps(), [sample(people(BODY, head=[HEAD]))]
    fix(rpn.rpn_reg)
    fix(rpn.parts.branches.body.output)
    calls = []
    rpn.body_anchored.register_forward_hook(lambda *given: calls.append(given))
    (pairs,) = rpn.predict(x, samples)
    assert not calls
    assert_close(pairs.bboxes, bodies_of(pairs.head_bboxes, PAPERS_PLACE), atol=2, rtol=0)

    losses, (crossed,) = rpn.loss_and_predict(x, samples)
    assert {'loss_body', 'body.loss_head', 'body.loss_rpn_cls'} <= losses.keys()
    assert_close(crossed.head_bboxes, pairs.head_bboxes)
    assert not torch.equal(crossed.bboxes, pairs.bboxes)


def test_joint_nms_ranks_by_both_scores_and_suppresses_by_either_box():
    same_head, apart = [14, 0, 26, 100], [80, 0, 120, 100]
    found = scored([BODY, BEHIND, same_head, apart], [0.8, 0.9, 0.7, 0.5])
    found.head_bboxes = tensor([HEAD, HEAD_BEHIND, HEAD, [94, 5, 106, 20]])
    found.head_scores = torch.tensor([0.9, 0.1, 0.5, 1.0])
    kept = JointNMS()(found, 10)
    assert kept.bboxes.tolist() == [BODY, apart]
    assert_close(kept.scores, torch.tensor([0.82, 0.6]))
