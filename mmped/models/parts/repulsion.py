"""Repulsion loss (Wang et al., 2018)."""

import torch
from mmdet.registry import MODELS
from mmdet.utils import InstanceList
from torch import Tensor

from mmped.models.parts.base import ExtraLoss
from mmped.ops.crowding import overlaps_between_rivals, overlaps_with_bystanders, smooth_ln


@MODELS.register_module()
class RepLoss(ExtraLoss):
    """Pushes a box off other people (RepGT) and off other people's boxes (RepBox).

    The paper's attraction term is the head's own box loss. Its best ``gt_sigma`` is 1, where the
    gradient has no bound as a box comes to cover a whole bystander; the default stops short.
    """

    def __init__(
        self,
        gt_weight: float = 0.5,
        box_weight: float = 0.5,
        gt_sigma: float = 0.9,
        box_sigma: float = 0.0,
    ) -> None:
        super().__init__()
        self.gt_weight, self.box_weight = gt_weight, box_weight
        self.gt_sigma, self.box_sigma = gt_sigma, box_sigma

    def forward(self, positives: InstanceList, people: InstanceList) -> dict[str, Tensor]:
        bystanders, rivals = [], []
        for own, truth in zip(positives, people, strict=True):
            boxes = own.bboxes.float()
            bystanders.append(overlaps_with_bystanders(boxes, own.priors, truth.bboxes, own.person))
            rivals.append(overlaps_between_rivals(boxes, own.person))
        rep_gt = _mean(smooth_ln(torch.cat(bystanders), self.gt_sigma))
        rep_box = _mean(smooth_ln(torch.cat(rivals), self.box_sigma))
        return dict(loss_rep_gt=self.gt_weight * rep_gt, loss_rep_box=self.box_weight * rep_box)


def _mean(terms: Tensor) -> Tensor:
    return terms.sum() / max(len(terms), 1)
