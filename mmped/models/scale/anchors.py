"""Anchors for upright people, and what each should learn.

Legend: B images, N anchors over all levels.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from mmdet.models.task_modules import AnchorGenerator, AssignResult, MaxIoUAssigner
from mmdet.registry import TASK_UTILS
from mmdet.structures import SampleList
from mmengine.structures import InstanceData
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from mmped.models.task_modules.assignment import RegionAwareAssigner


@TASK_UTILS.register_module()
class UprightAnchorGenerator(AnchorGenerator):
    """Anchors of each level's own ``heights`` in pixels, ``aspect_ratio`` times as wide."""

    def __init__(
        self, strides: list[int], heights: Sequence[Sequence[float]], aspect_ratio: float = 0.41
    ) -> None:
        self.heights, self.aspect_ratio = heights, aspect_ratio
        super().__init__(strides, ratios=[1 / aspect_ratio], scales=[1])

    def gen_base_anchors(self) -> list[Tensor]:
        unit = torch.tensor([-self.aspect_ratio, -1, self.aspect_ratio, 1]) / 2
        return [
            stride / 2 + torch.tensor(heights)[:, None] * unit
            for stride, heights in zip(self.base_sizes, self.heights, strict=True)
        ]


@TASK_UTILS.register_module()
class BestBoxesAssigner(MaxIoUAssigner):
    """Beside those over the threshold, each person's ``best`` boxes are positive."""

    def __init__(self, *args: Any, best: int = 1, **options: Any) -> None:
        super().__init__(*args, match_low_quality=False, **options)
        self.best = best

    def assign_wrt_overlaps(self, overlaps: Tensor, gt_labels: Tensor) -> AssignResult:
        result = super().assign_wrt_overlaps(overlaps, gt_labels)
        if overlaps.numel():
            ious, boxes = overlaps.topk(min(self.best, overlaps.shape[1]), dim=1)
            # A box that several people claim goes to the one whom it fits best.
            claim, person = torch.zeros_like(overlaps).scatter_(1, boxes, ious).max(0)
            result.gt_inds = torch.where(claim > 0, person + 1, result.gt_inds)
            result.labels = torch.where(claim > 0, gt_labels[person], result.labels)
        return result


class Targets(NamedTuple):
    """An anchor that is neither positive nor negative has no loss."""

    positive: Tensor  # (B, N)
    negative: Tensor  # (B, N)
    labels: Tensor  # (B, N), where positive
    boxes: Tensor  # (B, N, 4), where positive


def assign(assigner: RegionAwareAssigner, anchors: Tensor, samples: SampleList) -> Targets:
    columns = []
    for own, sample in zip(anchors, samples, strict=True):
        people, regions = sample.gt_instances, sample.get('ignored_instances')
        result = assigner.assign(InstanceData(priors=own), people, regions)
        number = result.gt_inds  # a person's, from 1; 0 for a negative, and −1 for neither
        boxes = torch.cat([own[:1], people.bboxes])[number.clamp(min=0)]
        columns.append((number > 0, number == 0, result.labels, boxes))
    return Targets(*map(torch.stack, zip(*columns, strict=True)))


def mined_loss(logits: Tensor, targets: Targets, ratio: int, hardest: bool = True) -> Tensor:
    """Mean cross-entropy of the positives, and ``ratio`` times as many negatives.

    Those are the batch's highest-scoring ones, or else drawn at random.
    """
    positives, negatives = logits[targets.positive], logits[targets.negative]
    count = min(ratio * max(len(positives), 1), len(negatives))
    priority = negatives.detach() if hardest else torch.rand_like(negatives)
    chosen = torch.cat([positives, negatives[priority.topk(count, sorted=False).indices]])
    truth = torch.arange(len(chosen), device=logits.device) < len(positives)
    total = binary_cross_entropy_with_logits(chosen, truth.float(), reduction='sum')
    return total / max(len(chosen), 1)
