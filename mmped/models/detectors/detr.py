"""A head that makes MMDetection's DETR, with COCO's weights, a detector of people."""

from collections.abc import Sequence
from typing import Any

import torch
from mmdet.models.dense_heads import DETRHead
from mmdet.models.utils import unpack_gt_instances
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmdet.structures.bbox import bbox_cxcywh_to_xyxy, bbox_overlaps
from mmengine.structures import InstanceData
from torch import Tensor, nn

from mmped.models.utils import full_precision


class _SubsetClassifier(nn.Linear):
    """The logits of some classes, and last one for all the rest, which keeps their softmax."""

    def __init__(self, width: int, logits: int, kept: Sequence[int]) -> None:
        super().__init__(width, logits)
        self.kept = list(kept)
        self.rest = [index for index in range(logits) if index not in kept]

    def forward(self, x: Tensor) -> Tensor:
        logits = super().forward(x)
        rest = logits[..., self.rest].logsumexp(-1, keepdim=True)
        return torch.cat([logits[..., self.kept], rest], -1)


@MODELS.register_module()
class SubsetDETRHead(DETRHead):
    """A ``DETRHead`` that predicts and learns a few of the classes that its weights know.

    The other classes count as background and keep their weights, so fine-tuning starts from the
    pretrained detector's very scores.

    Args:
        classes: the pretrained index of each class. COCO's person is 1.
        pretrained_classes: how many the weights have, without the background.
        background_weight: in the class loss.
        ignore_share: an unmatched box with more of its area in one ignore region has no loss.
    """

    def __init__(
        self,
        classes: Sequence[int] = (1,),
        pretrained_classes: int = 91,
        background_weight: float = 0.1,
        ignore_share: float = 0.7,
        **head: Any,
    ) -> None:
        weights = [1.0] * len(classes) + [background_weight]
        loss = dict(type='CrossEntropyLoss', class_weight=weights)
        super().__init__(len(classes), loss_cls=loss, **head)
        self.bg_cls_weight = background_weight
        self.ignore_share = ignore_share
        self.fc_cls = _SubsetClassifier(self.embed_dims, pretrained_classes + 1, classes)

    def forward(self, hidden_states: Tensor) -> tuple[Tensor, Tensor]:
        with full_precision(hidden_states):
            return super().forward(hidden_states.float())

    def loss(self, hidden_states: Tensor, batch_data_samples: SampleList) -> dict[str, Tensor]:
        people, regions, metas = unpack_gt_instances(batch_data_samples)
        metas = [dict(meta, regions=own) for meta, own in zip(metas, regions, strict=True)]
        with full_precision(hidden_states):
            return self.loss_by_feat(*self(hidden_states), people, metas)

    def _get_targets_single(
        self, cls_score: Tensor, bbox_pred: Tensor, gt_instances: InstanceData, img_meta: dict
    ) -> tuple[Tensor, ...]:
        labels, label_weights, *others = super()._get_targets_single(
            cls_score, bbox_pred, gt_instances, img_meta
        )
        if img_meta['regions']:
            size = bbox_pred.new_tensor(img_meta['img_shape'][::-1]).repeat(2)
            boxes = bbox_cxcywh_to_xyxy(bbox_pred.detach()) * size
            inside = bbox_overlaps(boxes, img_meta['regions'].bboxes, 'iof') > self.ignore_share
            label_weights = label_weights * ~(inside.any(1) & (labels == self.num_classes))
        return labels, label_weights, *others
