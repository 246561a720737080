"""Proposals that start from heads, which overlap less than bodies do."""

from copy import deepcopy
from typing import Any

import torch
from mmdet.registry import MODELS
from mmdet.structures import DetDataSample, SampleList
from mmdet.structures.bbox import bbox_overlaps
from mmdet.utils import ConfigType, InstanceList, OptConfigType
from mmengine import ConfigDict
from mmengine.structures import InstanceData
from torch import Tensor

from mmped.models.dense_heads.ped_heads import PedRPNHead
from mmped.models.dense_heads.with_parts import Outputs
from mmped.models.parts.base import Fields, part_boxes
from mmped.models.roi_heads.ped_roi_heads import Maps
from mmped.ops.body_parts import is_labelled

# The deltas between a usual head and its body, so that an untrained branch proposes those. Errors
# are measured in the predicted box's size.
TO_BODY = dict(part='full', target_means=(0, 2.5, 1.2, 1.9), target_stds=(3.3, 6.7, 1, 1))
TO_HEAD = dict(part='head', target_means=(0, -0.375, -1.2, -1.9))


def as_heads(sample: DetDataSample) -> DetDataSample:
    """The sample with heads as its objects. Somebody without a head box is an ignore region."""
    people, regions = sample.gt_instances, sample.get('ignored_instances')
    heads = InstanceData(
        bboxes=part_boxes(people, 'head'), full_bboxes=people.bboxes, labels=people.labels
    )
    labelled = is_labelled(heads.bboxes)
    ignored = people.bboxes[~labelled]
    return DetDataSample(
        metainfo=sample.metainfo,
        gt_instances=heads[labelled],
        ignored_instances=InstanceData(
            bboxes=torch.cat([regions.bboxes, ignored]) if regions else ignored
        ),
    )


@MODELS.register_module()
class HeadRPNHead(PedRPNHead):
    """Proposes heads. Its anchors must be of their size."""

    part = 'head'

    def _loss(self, outs: Outputs, fields: Fields, samples: SampleList) -> dict[str, Any]:
        return super()._loss(outs, fields, list(map(as_heads, samples)))


@MODELS.register_module()
class DoubleAnchorRPN(HeadRPNHead):
    """Double Anchor (Zhang et al., 2019): each head anchor proposes a head and its body.

    A second RPN proposes both from body anchors. It runs in training only, for the crossover.

    Args:
        head_anchored: how the first RPN's options differ from the others, which are the second's.
        crossover_iou: see ``crossover``; None turns it off.
    """

    def __init__(
        self, *, head_anchored: ConfigType, crossover_iou: float | None = 0.5, **options: Any
    ) -> None:
        of_heads, of_bodies = ConfigDict(deepcopy(options)), ConfigDict(deepcopy(options))
        of_heads.update(dict(branches=dict(body=dict(type='PairedDeltaBranch', **TO_BODY))))
        of_heads.update(head_anchored)
        of_bodies.update(dict(branches=dict(head=dict(type='PairedDeltaBranch', **TO_HEAD))))
        super().__init__(**of_heads)
        self.body_anchored = PedRPNHead(**of_bodies)
        self.crossover_iou = crossover_iou

    def _suppress(self, found: InstanceData, cfg: ConfigType) -> InstanceData:
        pairs = super()._suppress(found, cfg)
        pairs.head_bboxes = pairs.bboxes
        pairs.bboxes = pairs.pop('full_bboxes', pairs.bboxes)  # an empty result has no fields
        return pairs

    def loss_and_predict(
        self, x: Maps, batch_data_samples: SampleList, proposal_cfg: OptConfigType = None
    ) -> tuple[dict[str, Any], InstanceList]:
        given = x, batch_data_samples, proposal_cfg
        losses, pairs = super().loss_and_predict(*given)
        body_losses, others = self.body_anchored.loss_and_predict(*given)
        if self.crossover_iou is not None:
            for own, other, sample in zip(pairs, others, batch_data_samples, strict=True):
                people = sample.gt_instances.bboxes
                own.bboxes = crossover(own.bboxes, other.bboxes, people, self.crossover_iou)
        return losses | {f'body.{name}': value for name, value in body_losses.items()}, pairs


def crossover(bodies: Tensor, others: Tensor, people: Tensor, min_iou: float) -> Tensor:
    """Each of ``bodies`` that fits nobody gives way to the other proposal that it overlaps most.

    Both fitting and overlapping mean an IoU above ``min_iou``.
    """
    if not len(others):
        return bodies
    poor = ~(bbox_overlaps(bodies, people) > min_iou).any(1)
    iou, nearest = bbox_overlaps(bodies, others).max(1)
    return others[nearest].where((poor & (iou > min_iou))[:, None], bodies)
