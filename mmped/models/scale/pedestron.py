"""Pedestron's Cascade R-CNN (Hasan et al., 2021), whose mask branch learns filled boxes."""

from collections.abc import Sequence
from typing import Any

import torch
from mmdet.models.task_modules import SamplingResult
from mmdet.registry import MODELS
from mmdet.structures.bbox import bbox2roi
from mmdet.utils import InstanceList
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from mmped.models.roi_heads.ped_roi_heads import PedCascadeRoIHead
from mmped.ops.body_parts import cells_in_part


@MODELS.register_module()
class FilledBoxCascadeRoIHead(PedCascadeRoIHead):
    """Each stage's class-agnostic ``mask_head`` learns which cells of an RoI its person covers.

    The targets are drawn from the boxes, so the data needs no masks, and none is predicted.
    """

    def mask_loss(
        self, stage: int, x: Sequence[Tensor], sampling_results: list[SamplingResult], _: Any
    ) -> dict[str, Any]:
        rois = bbox2roi([own.pos_priors for own in sampling_results])
        people = torch.cat([own.pos_gt_bboxes for own in sampling_results])
        logits = self._mask_forward(stage, x, rois)['mask_preds'][:, 0].float()
        filled = cells_in_part(rois[:, 1:], people, logits.shape[1:])
        total = binary_cross_entropy_with_logits(logits, filled.float(), reduction='sum')
        return dict(loss_mask=dict(loss_mask=total / max(logits.numel(), 1)))

    def predict_mask(
        self, x: Sequence[Tensor], metas: list[dict], found: InstanceList, rescale: bool = False
    ) -> InstanceList:
        return found
