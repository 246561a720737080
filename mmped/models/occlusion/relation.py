"""JointDet's relation module (Chi et al., 2020): is this head that body's?

H counts one image's heads and B its bodies.
"""

from collections.abc import Callable

import torch
from mmdet.structures.bbox import bbox_overlaps
from mmengine.model import BaseModule
from mmengine.structures import InstanceData
from torch import Tensor, nn

from mmped.models.parts.base import part_boxes

MIN_COVERAGE = 0.7  # the share of a head that must lie in a body, for the two to be a candidate

Relate = Callable[[Tensor, Tensor], Tensor]  # from heads and bodies to (H, B) probabilities


class RelationModule(BaseModule):
    """Three dense layers on the sum of a head's and a body's features.

    Args:
        num, pos_fraction: how many of an image's pairs it learns from, and the most positives.
    """

    def __init__(
        self,
        in_features: int,
        fc_out_channels: int = 1024,
        num: int = 512,
        pos_fraction: float = 0.25,
    ) -> None:
        super().__init__(dict(type='Xavier', layer='Linear', distribution='uniform'))
        self.num, self.pos_fraction = num, pos_fraction
        self.first = nn.Linear(in_features, fc_out_channels)
        self.rest = nn.Sequential(
            nn.ReLU(),
            nn.Linear(fc_out_channels, fc_out_channels),
            nn.ReLU(),
            nn.Linear(fc_out_channels, 2),
        )

    def forward(self, head_features: Tensor, body_features: Tensor) -> Tensor:
        """Each pair's logits for two people and for one."""
        return self.rest(self.first((head_features + body_features).flatten(1))).float()

    def sample(self, heads: Tensor, bodies: Tensor, people: InstanceData) -> tuple[Tensor, Tensor]:
        """(N, 8) pairs of a head and a body, and whether both fit one person."""
        true_heads = part_boxes(people, 'head')
        heads, bodies = torch.cat([true_heads, heads]), torch.cat([people.bboxes, bodies])
        head_fits = bbox_overlaps(heads, true_heads) > 0.5
        body_fits = bbox_overlaps(bodies, people.bboxes) > 0.5
        same = head_fits.float() @ body_fits.float().T > 0
        candidates = coverage(heads, bodies) > MIN_COVERAGE
        positives = _some(candidates & same, int(self.num * self.pos_fraction))
        head, body = torch.cat([positives, _some(candidates & ~same, self.num - len(positives))]).T
        return torch.cat([heads[head], bodies[body]], 1), same[head, body]

    def relate(self, features: Callable[[Tensor], Tensor], heads: Tensor, bodies: Tensor) -> Tensor:
        """(H, B) probabilities; 0 unless the head lies in the body, centred in its upper half.

        ``features`` pools any (N, 4) boxes of the image.
        """
        upper = (heads[:, 1] + heads[:, 3])[:, None] < bodies[:, 1] + bodies[:, 3]
        head, body = (upper & (coverage(heads, bodies) > MIN_COVERAGE)).nonzero().T
        scores = heads.new_zeros(len(heads), len(bodies))
        if len(head):
            # The first layer is linear, so it runs once a box, and not once a pair.
            used, rows = torch.stack([head, len(heads) + body]).unique(return_inverse=True)
            halves = self.first(features(torch.cat([heads, bodies])[used]).flatten(1))
            hidden = halves[rows[0]] + halves[rows[1]] - self.first.bias
            scores[head, body] = self.rest(hidden).float().softmax(1)[:, 1]
        return scores


def coverage(heads: Tensor, bodies: Tensor) -> Tensor:
    return bbox_overlaps(heads, bodies, mode='iof')


def _some(chosen: Tensor, most: int) -> Tensor:
    places = chosen.nonzero()
    return places[torch.randperm(len(places), device=places.device)[:most]]


def reconcile(
    heads: InstanceData,
    candidates: InstanceData,
    bodies: InstanceData,
    relate: Relate,
    lonely_below: float = 0.1,
    restore_above: float = 0.9,
    min_body_score: float = 0.5,
    keep_head_above: float = 0.9,
) -> tuple[InstanceData, InstanceData]:
    """The bodies, with those that suppression took from a head, and the heads, without false ones.

    ``bodies`` is what suppression left of ``candidates``. Each gains ``head_bboxes``: the head
    that it is most surely related to, or NaN.
    """
    related = relate(heads.bboxes, bodies.bboxes)
    lonely = ~(related >= lonely_below).any(1)
    no_head = bodies.bboxes.new_full((1, 4), torch.nan)
    choices = torch.cat([related, related.new_full((1, len(bodies)), lonely_below)])
    bodies = bodies.new(**dict(bodies.items()))
    bodies.head_bboxes = torch.cat([heads.bboxes, no_head])[choices.argmax(0)]

    # Best first, so that of equal coverage the higher score wins.
    order = candidates.scores.argsort(descending=True, stable=True)
    spare = candidates[order[candidates.scores[order] >= min_body_score]]
    seekers = heads.bboxes[lonely]
    sure = relate(seekers, spare.bboxes) > restore_above
    answered = sure.any(1)
    if answered.any():
        wanted = (coverage(seekers, spare.bboxes) * sure).argmax(1)[answered]
        # Two heads may want one body; the first, which is the better, gets it.
        first = ~(wanted[:, None] == wanted).tril(-1).any(1)
        restored = spare[wanted[first]]
        restored.head_bboxes = seekers[answered][first]
        bodies = InstanceData.cat([bodies, restored])

    unmatched = lonely.masked_scatter(lonely, ~answered)
    ranked = bodies[bodies.scores.argsort(descending=True, stable=True)]
    return ranked, heads[~unmatched | (heads.scores > keep_head_above)]
