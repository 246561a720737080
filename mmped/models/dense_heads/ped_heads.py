"""MMDetection's dense heads, honouring ignore regions and taking parts."""

from typing import Any

import torch
from mmdet.models.dense_heads import FCOSHead, RetinaHead, RPNHead
from mmdet.models.utils import unpack_gt_instances
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmdet.utils import ConfigType, InstanceList
from mmengine.structures import InstanceData
from torch import Tensor

from mmped.errors import InputError
from mmped.models.dense_heads.with_parts import Assigned, DenseHeadWithParts, Outputs
from mmped.models.task_modules.assignment import RegionAwareAssigner

CERTAINLY_NOT = -1e4  # a logit whose focal loss and gradient are exactly 0


class AnchorHeadWithParts(DenseHeadWithParts):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.train_cfg:
            self.assigner: Any = RegionAwareAssigner(self.assigner, self.ignore_share)

    def _get_targets_single(self, *args: Any, **options: Any) -> tuple[Any, ...]:
        targets = super()._get_targets_single(*args, **options)
        box_weights, sampled = targets[3], targets[-1]
        # Its own indices skip the anchors that lie outside the image.
        sampled.rows = box_weights[:, 0].nonzero()[:, 0] if self.parts.learn else None
        return targets

    def stock_loss(self, outs: Outputs, samples: SampleList) -> tuple[dict[str, Any], Assigned]:
        people, regions, metas = unpack_gt_instances(samples)
        losses = self.loss_by_feat(*outs, people, metas, regions)
        sampled = self._raw_positive_infos['sampling_results']
        return losses, [(own.rows, own.pos_assigned_gt_inds) for own in sampled]


@MODELS.register_module()
class PedRetinaHead(AnchorHeadWithParts, RetinaHead):
    CLASSIFIER = 'retina_cls'


@MODELS.register_module()
class PedRPNHead(AnchorHeadWithParts, RPNHead):
    """Its branches' fields travel with the proposals, for an RoI head's ``from_proposals``."""

    CLASSIFIER = 'rpn_cls'

    def __init__(self, *args: Any, **options: Any) -> None:
        if options.get('suppression'):
            raise InputError('proposals get plain NMS; give the suppression to the RoI head')
        super().__init__(*args, **options)

    def _suppress(self, found: InstanceData, cfg: ConfigType) -> InstanceData:
        return self._bbox_post_process(found, cfg)


@MODELS.register_module()
class PedFCOSHead(DenseHeadWithParts, FCOSHead):
    """A point has no area, so a negative is ignored wherever it lies in an ignore region."""

    CLASSIFIER = 'conv_cls'

    def box_outputs(self, outs: Outputs) -> list[Tensor]:
        # With norm_on_bbox, the stock head gives strides in training and pixels otherwise.
        if self.norm_on_bbox and self.training:
            return [level * stride for level, stride in zip(outs[1], self.strides, strict=True)]
        return outs[1]

    def _context(self, outs: Outputs) -> list[Tensor]:
        pixels = self.box_outputs(outs)
        return [level / stride for level, stride in zip(pixels, self.strides, strict=True)]

    def stock_loss(self, outs: Outputs, samples: SampleList) -> tuple[dict[str, Any], Assigned]:
        people, regions, metas = unpack_gt_instances(samples)
        if not (self.parts.learn or any(regions)):
            return self.loss_by_feat(*outs, people, metas), []
        points = self._priors(outs)
        person = self._person_at(points, people)
        inside = torch.stack([_inside(torch.cat(points), own) for own in regions])
        # The stock loss takes no weights, so make those points certain negatives.
        ignored = (inside & (person < 0)).split([len(level) for level in points], 1)
        scores = [
            level.masked_fill(mask.reshape(len(level), 1, *level.shape[2:]), CERTAINLY_NOT)
            for level, mask in zip(outs[0], ignored, strict=True)
        ]
        rows = [(own >= 0).nonzero()[:, 0] for own in person]
        assigned = [(own, person[image, own]) for image, own in enumerate(rows)]
        return self.loss_by_feat(scores, *outs[1:], people, metas), assigned

    def _person_at(self, points: list[Tensor], people: InstanceList) -> Tensor:
        """(B, points) each point's person or −1. The stock rule assigns numbers as if labels."""
        first = self.num_classes + 1
        numbered = [
            InstanceData(bboxes=own.bboxes, labels=first + torch.arange(len(own)).to(own.labels))
            for own in people
        ]
        labels, _ = self.get_targets(points, numbered)
        return torch.cat([level.view(len(people), -1) for level in labels], 1) - first


def _inside(points: Tensor, regions: InstanceData | None) -> Tensor:
    boxes = regions.bboxes if regions else points.new_zeros(0, 4)
    return ((points[:, None] >= boxes[:, :2]) & (points[:, None] <= boxes[:, 2:])).all(2).any(1)
