"""Matching and losses for every stage of a query-based detector at once.

Matching never affects the forward pass, so all costs are computed in one batch after it, and
copied to the host once. Shapes are named in ``structures``.
"""

from dataclasses import dataclass

import numpy as np
import torch
import torch.nn.functional as F
from mmdet.models.losses.focal_loss import py_sigmoid_focal_loss
from mmdet.structures.bbox import bbox_overlaps, bbox_xyxy_to_cxcywh
from mmdet.utils import reduce_mean
from torch import Tensor

from mmped.errors import InputError
from mmped.models.progressive.matching import match, match_in_two_rounds
from mmped.models.progressive.structures import Matches, Predictions, Targets


@dataclass
class SetCriterion:
    """Focal, L1 and GIoU costs and losses that respect ignore regions.

    Args:
        class_cost: the weight of the class in matching, where it is not ``class_weight``.
        l1_format: ``'xyxy'`` or ``'cxcywh'``, in fractions of the image.
        ignore_share: an unmatched box with more of its area in one ignore region has no loss.
        claim_by_score: whether scores count when accepted queries claim people.
        train_claimed_images: whether the progressive stage learns from an image in which accepted
            queries claim everybody, or that has nobody.
        last_stage_start: the iteration at which the last stage's losses join.
    """

    class_weight: float = 2.0
    l1_weight: float = 5.0
    giou_weight: float = 2.0
    class_cost: float | None = None
    alpha: float = 0.25
    gamma: float = 2.0
    l1_format: str = 'xyxy'
    ignore_share: float = 0.7
    claim_by_score: bool = False
    train_claimed_images: bool = False
    last_stage_start: int = 0

    def __post_init__(self) -> None:
        if self.l1_format not in ('xyxy', 'cxcywh'):
            raise InputError(
                f"model.criterion: l1_format is 'xyxy' or 'cxcywh': {self.l1_format!r}"
            )

    def __call__(
        self, predictions: Predictions, targets: Targets, iteration: int = 0
    ) -> dict[str, Tensor]:
        """Each kind of loss, as one value per stage."""
        matches, taught = self.assign(predictions, targets)
        losses = self.losses(predictions, targets, matches, taught)
        if iteration < self.last_stage_start:
            return {name: torch.cat([loss[:-1], loss[-1:] * 0]) for name, loss in losses.items()}
        return losses

    @torch.no_grad()
    def assign(self, predictions: Predictions, targets: Targets) -> tuple[Matches, Tensor]:
        """The matches, and (S, B, N) which queries their stage may teach at all."""
        selection = predictions.selection
        costs = self._costs(predictions, targets)
        stages, images, _, people = costs.shape
        if selection is not None:
            # The two masks travel with the costs, as further columns.
            masks = torch.stack([selection.accepted, selection.noisy], 2)
            costs = torch.cat([costs, masks.expand(stages, -1, -1, -1)], 3)
        host = costs.cpu().numpy()
        if np.isnan(host).any():
            raise FloatingPointError('predictions are not finite; try a lower learning rate')

        found = []
        taught = np.ones(host.shape[:3], bool)
        for stage, image in np.ndindex(stages, images):
            image_costs = host[stage, image, :, : targets.counts[image]]
            if selection is not None and stage == stages - 1:
                accepted, noisy = host[stage, image, :, people:].T.astype(bool)
                pairs, anybody_left = match_in_two_rounds(image_costs, accepted, noisy)
                taught[stage, image] = noisy & (anybody_left or self.train_claimed_images)
            else:
                pairs = match(image_costs)
            found.append(np.vstack([np.tile([[stage], [image]], pairs.shape[1]), pairs]))
        matches = Matches(*torch.from_numpy(np.hstack(found)).to(costs.device))
        return matches, torch.from_numpy(taught).to(costs.device)

    def losses(
        self, predictions: Predictions, targets: Targets, matches: Matches, taught: Tensor
    ) -> dict[str, Tensor]:
        """Each kind of loss, as one value per stage, divided by the number of people."""
        logits = predictions.logits
        stage, image, query, person = matches
        positives = torch.zeros_like(logits)
        positives[stage, image, query, targets.labels[image, person]] = 1
        counted = self.class_loss_mask(predictions, targets, matches, taught)
        focal = py_sigmoid_focal_loss(logits, positives, None, self.gamma, self.alpha, 'none')
        class_loss = (focal.sum(3) * counted).sum((1, 2))

        boxes, people = predictions.boxes[stage, image, query], targets.boxes[image, person]
        sizes = targets.sizes[image]
        l1 = (self._l1_terms(boxes, sizes) - self._l1_terms(people, sizes)).abs().sum(1)
        giou = 1 - bbox_overlaps(boxes, people, 'giou', is_aligned=True)
        per_stage = logits.new_zeros(len(logits))

        count = reduce_mean(logits.new_tensor(sum(targets.counts))).clamp(min=1)
        return {
            'loss_cls': self.class_weight * class_loss / count,
            'loss_bbox': self.l1_weight * per_stage.index_add(0, stage, l1) / count,
            'loss_iou': self.giou_weight * per_stage.index_add(0, stage, giou) / count,
        }

    def class_loss_mask(
        self, predictions: Predictions, targets: Targets, matches: Matches, taught: Tensor
    ) -> Tensor:
        """(S, B, N) queries with a class loss: matched ones, and others outside ignore regions."""
        boxes = predictions.boxes.detach()
        regions = targets.ignored.expand(len(boxes), -1, -1, -1)
        counted = taught & ~(bbox_overlaps(boxes, regions, 'iof') > self.ignore_share).any(3)
        counted[matches.stage, matches.image, matches.query] = True
        return counted

    def _l1_terms(self, boxes: Tensor, sizes: Tensor) -> Tensor:
        fractions = boxes / sizes
        return fractions if self.l1_format == 'xyxy' else bbox_xyxy_to_cxcywh(fractions)

    def _costs(self, predictions: Predictions, targets: Targets) -> Tensor:
        """(S, B, N, G), infinite where the progressive stage forbids a pair."""
        boxes, selection = predictions.boxes, predictions.selection
        people = targets.boxes.expand(len(boxes), -1, -1, -1)
        sizes = targets.sizes[:, None]

        labels = targets.labels[:, None].expand(*boxes.shape[:3], -1)
        logits = predictions.logits.gather(3, labels)
        scores = logits.sigmoid()
        as_positive = -self.alpha * (1 - scores) ** self.gamma * F.logsigmoid(logits)
        as_negative = -(1 - self.alpha) * scores**self.gamma * F.logsigmoid(-logits)
        focal = as_positive - as_negative
        if selection is not None and not self.claim_by_score:
            focal[-1].masked_fill_(selection.accepted[:, :, None], 0)
        l1 = torch.cdist(self._l1_terms(boxes, sizes), self._l1_terms(people, sizes), p=1)
        giou = bbox_overlaps(boxes, people, 'giou')
        class_cost = self.class_weight if self.class_cost is None else self.class_cost
        costs = class_cost * focal + self.l1_weight * l1 - self.giou_weight * giou

        if selection is not None:
            centres = bbox_xyxy_to_cxcywh(boxes[-1])[:, :, None, :2]
            corners = targets.boxes[:, None]
            inside = ((centres > corners[..., :2]) & (centres < corners[..., 2:])).all(3)
            costs[-1].masked_fill_(~inside, torch.inf)
        return costs
