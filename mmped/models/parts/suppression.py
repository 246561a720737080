"""Suppression parts. The arithmetic is in ``mmped.ops.suppression``."""

from typing import Literal

from mmdet.registry import MODELS
from mmengine.structures import InstanceData

from mmped.errors import InputError
from mmped.models.parts.base import Suppression
from mmped.ops.suppression import adaptive_nms, joint_nms, r2nms, soft_adaptive_nms


@MODELS.register_module()
class AdaptiveNMS(Suppression):
    """Raises the threshold around a box that is predicted to stand in a crowd (Liu et al., 2019).

    ``soft`` is ``'linear'`` or ``'gaussian'`` to lower scores in place of removing boxes.
    """

    needs = ('density',)

    def __init__(
        self, iou_threshold: float = 0.5, soft: Literal['linear', 'gaussian'] | None = None
    ) -> None:
        super().__init__()
        if soft not in (None, 'linear', 'gaussian'):
            raise InputError(f"AdaptiveNMS: soft is 'linear' or 'gaussian', not {soft!r}")
        self.iou_threshold = iou_threshold
        self.soft = soft

    def forward(self, found: InstanceData, most: int) -> InstanceData:
        given = found.bboxes, found.scores, found.density, self.iou_threshold, found.labels
        if self.soft is None:
            return found[adaptive_nms(*given)[:most]]
        kept, scores = soft_adaptive_nms(*given, method=self.soft, most=most)
        found = found[kept]
        found.scores = scores
        return found


@MODELS.register_module()
class R2NMS(Suppression):
    """Measures overlap between visible boxes, which differ even where full boxes agree."""

    needs = ('visible_bboxes',)

    def __init__(self, iou_threshold: float = 0.5) -> None:
        super().__init__()
        self.iou_threshold = iou_threshold

    def forward(self, found: InstanceData, most: int) -> InstanceData:
        kept = r2nms(found.visible_bboxes, found.scores, self.iou_threshold, found.labels)
        return found[kept[:most]]


@MODELS.register_module()
class JointNMS(Suppression):
    """Double Anchor's (Zhang et al., 2019): a duplicate shares either the body or the head.

    Where heads have scores, a person's is ``body_weight`` of the body's and the rest of the head's.
    """

    needs = ('head_bboxes',)

    def __init__(
        self, iou_threshold: float = 0.5, head_iou_threshold: float = 0.5, body_weight: float = 0.8
    ) -> None:
        super().__init__()
        self.thresholds = iou_threshold, head_iou_threshold
        self.body_weight = body_weight

    def forward(self, found: InstanceData, most: int) -> InstanceData:
        scores = found.get('head_scores', found.scores).lerp(found.scores, self.body_weight)
        kept = joint_nms(found.bboxes, found.head_bboxes, scores, *self.thresholds, found.labels)
        found = found[kept[:most]]
        found.scores = scores[kept[:most]]
        return found
