"""Assignment that asks a candidate to fit both of a person's boxes."""

from typing import Any

import torch
from mmdet.models.task_modules import AssignResult, MaxIoUAssigner
from mmdet.registry import TASK_UTILS
from mmdet.structures.bbox import bbox_overlaps
from mmengine.structures import InstanceData

from mmped.models.parts.base import part_boxes


@TASK_UTILS.register_module()
class PairedAssigner(MaxIoUAssigner):
    """``MaxIoUAssigner`` whose positives must also reach ``part_thr`` with the same person's part.

    For a paired proposal that is the IoU of the two part boxes. An anchor has one box, so there it
    is the share of the part that the anchor covers. A person without that part sets no condition.
    """

    def __init__(self, *args: Any, part: str = 'visible', part_thr: float = 0.5, **options: Any):
        super().__init__(*args, **options)
        self.part = part
        self.part_thr = part_thr

    def assign(
        self,
        pred_instances: InstanceData,
        gt_instances: InstanceData,
        gt_instances_ignore: InstanceData | None = None,
    ) -> AssignResult:
        parts = part_boxes(gt_instances, self.part)
        proposed = pred_instances.get(f'{self.part}_bboxes')
        if proposed is None:
            fit = bbox_overlaps(parts, pred_instances.priors, mode='iof')
        else:
            fit = bbox_overlaps(parts, proposed)
        iou = bbox_overlaps(gt_instances.bboxes, pred_instances.priors)
        # A misfit ends just under the threshold, still in order, so each person keeps a best one.
        misfit = (iou >= self.pos_iou_thr) & (fit < self.part_thr)
        iou = torch.where(misfit, self.pos_iou_thr - 0.01 * (2 - iou), iou)
        return self.assign_wrt_overlaps(iou, gt_instances.labels)
