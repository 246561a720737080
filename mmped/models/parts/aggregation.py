"""OR-CNN's aggregation loss (Zhang et al., 2018)."""

from collections.abc import Sequence

import torch
from mmdet.registry import MODELS
from mmdet.structures.bbox import bbox_xyxy_to_cxcywh
from mmdet.utils import InstanceList
from mmengine.structures import InstanceData
from torch import Tensor
from torch.nn.functional import smooth_l1_loss

from mmped.models.parts.base import ExtraLoss
from mmped.models.utils import masked_mean


@MODELS.register_module()
class AggLoss(ExtraLoss):
    """Centres each person's boxes on that person: smooth-L1 of their *mean* error.

    This is the paper's compactness term; its other term is the head's own box loss.

    Args:
        target_stds: those of the head's box coder, so that both terms have one unit.
    """

    def __init__(
        self,
        target_stds: Sequence[float] = (1.0, 1.0, 1.0, 1.0),
        beta: float = 1.0,
        loss_weight: float = 1.0,
    ) -> None:
        super().__init__()
        self.target_stds, self.beta, self.loss_weight = target_stds, beta, loss_weight

    def forward(self, positives: InstanceList, people: InstanceList) -> dict[str, Tensor]:
        means, counts = [], []
        for own, truth in zip(positives, people, strict=True):
            members = own.person == torch.arange(len(truth), device=own.person.device)[:, None]
            counts.append(members.sum(1))
            sums = members.float() @ self._errors(own, truth)
            means.append(sums / counts[-1].clamp(min=1)[:, None])
        errors = torch.cat(means)
        terms = smooth_l1_loss(errors, torch.zeros_like(errors), reduction='none', beta=self.beta)
        return dict(loss_agg=self.loss_weight * masked_mean(terms.sum(1), torch.cat(counts) > 1))

    def _errors(self, positives: InstanceData, people: InstanceData) -> Tensor:
        """Predicted less target deltas. Unlike the deltas, they can be averaged across priors."""
        _, prior_size = _centre_and_size(positives.priors)
        centre, size = _centre_and_size(positives.bboxes)
        true_centre, true_size = _centre_and_size(people.bboxes[positives.person])
        errors = torch.cat([(centre - true_centre) / prior_size, (size / true_size).log()], 1)
        return errors / errors.new_tensor(self.target_stds)


def _centre_and_size(boxes: Tensor) -> tuple[Tensor, Tensor]:
    centre, size = bbox_xyxy_to_cxcywh(boxes.float()).chunk(2, 1)
    return centre, size.clamp(min=1)  # a head without anchors may predict an empty box
