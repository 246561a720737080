"""Bi-box regression (Zhou and Yuan, 2018)."""

from typing import Any

import torch
from mmdet.models.roi_heads import Shared2FCBBoxHead
from mmdet.models.task_modules import SamplingResult
from mmdet.registry import MODELS
from mmdet.utils import ConfigType
from torch import Tensor, nn

from mmped.models.paired.twin import TwinRoIHead
from mmped.models.parts.base import part_boxes
from mmped.models.roi_heads.ped_roi_heads import Maps, positive_rows
from mmped.ops.body_parts import is_labelled

# A negative's visible box: its own centre, and a twentieth of its width and height.
SHRUNKEN = (0.0, 0.0, -3.0, -3.0)


@MODELS.register_module()
class BiBoxRoIHead(TwinRoIHead):
    """Estimates the full and the visible box from one proposal, and sums the two heads' logits.

    Args:
        visible_weight: of the visible box's regression loss.
    """

    def __init__(
        self, *, bbox_head: ConfigType, visible_weight: float = 1.0, **options: Any
    ) -> None:
        # Negatives are regressed too, and have no class.
        super().__init__(bbox_head=dict(bbox_head, reg_class_agnostic=True), **options)
        self.visible_weight = visible_weight

    def _final_logits(self, results: dict[str, Tensor]) -> Tensor:
        return results['cls_score'] + results['part_score']

    def bbox_loss(self, x: Maps, sampling_results: list[SamplingResult]) -> dict[str, Any]:
        results = super().bbox_loss(x, sampling_results)
        head = self.part_head
        labels, weights, _, _ = head.get_targets(sampling_results, self.train_cfg)
        deltas, known = self._visible_targets(sampling_results)
        count = max(len(labels), 1)
        regression = head.loss_bbox(results['part_pred'], deltas, known, count)
        results['loss_bbox'] |= {
            'visible.loss_cls': head.loss_cls(results['part_score'], labels, weights, count),
            'visible.loss_bbox': self.visible_weight * regression,
        }
        return results

    def _visible_targets(self, sampled: list[SamplingResult]) -> tuple[Tensor, Tensor]:
        """Each sampled RoI's deltas, and their weight: 0 for a person without a visible box."""
        coder, rows = self.part_head.bbox_coder, positive_rows(sampled)
        priors = torch.cat([own.priors for own in sampled])
        boxes = torch.cat(
            [part_boxes(own.people, self.part)[own.pos_assigned_gt_inds] for own in sampled]
        )
        labelled = is_labelled(boxes)[:, None]

        shrunken, means, stds = priors.new_tensor([SHRUNKEN, coder.means, coder.stds])
        deltas = ((shrunken - means) / stds).repeat(len(priors), 1)
        deltas[rows] = coder.encode(priors[rows], boxes).where(labelled, 0)
        known = torch.ones_like(deltas)
        known[rows] = labelled.to(known.dtype)
        return deltas, known


@MODELS.register_module()
class DropoutBBoxHead(Shared2FCBBoxHead):
    """With dropout after each dense layer, as VGG-16's own have."""

    def __init__(self, *args: Any, dropout: float = 0.5, **options: Any) -> None:
        super().__init__(*args, **options)
        self.relu = nn.Sequential(nn.ReLU(), nn.Dropout(dropout))
