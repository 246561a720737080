"""Pair R-CNN: one fused feature refines both boxes."""

import copy
from typing import Any

import torch
from mmdet.models.task_modules import SamplingResult
from mmdet.models.utils import unpack_gt_instances
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmdet.structures.bbox import bbox2roi
from mmdet.utils import InstanceList
from mmengine.structures import InstanceData
from torch import Tensor

from mmped.errors import InputError
from mmped.models.paired.twin import TwinRoIHead
from mmped.models.parts.base import part_boxes
from mmped.models.roi_heads.ped_roi_heads import Maps
from mmped.ops.body_parts import is_labelled, jittered


@MODELS.register_module()
class PairedRoIHead(TwinRoIHead):
    """Each box is refined from its own proposal. It ranks by the full body.

    It needs an RPN with a ``PairedDeltaBranch``, and a ``PairedRoIExtractor``.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        if self.train_cfg:
            # The sampler would add people's full boxes alone; loss() adds their pairs.
            sampler = self.bbox_sampler.sampler
            self.add_people, sampler.add_gt_as_proposals = sampler.add_gt_as_proposals, False

    def _pairs(self, proposals: InstanceData) -> Tensor:
        if len(proposals) and self.field not in proposals:
            raise InputError(f'PairedRoIHead needs an RPN with a PairedDeltaBranch for {self.part}')
        return torch.cat([proposals.bboxes, proposals.get(self.field, proposals.bboxes)], 1)

    def _rois(self, proposals: InstanceList) -> Tensor:
        return bbox2roi([self._pairs(own) for own in proposals])

    def loss(
        self, x: Maps, rpn_results_list: InstanceList, batch_data_samples: SampleList
    ) -> dict[str, Tensor]:
        people, regions, _ = unpack_gt_instances(batch_data_samples)
        fulls, parts = zip(*map(self._sample, rpn_results_list, people, regions), strict=True)
        pairs = [torch.cat([f.priors, p.priors], 1) for f, p in zip(fulls, parts, strict=True)]
        results = self._bbox_forward(x, bbox2roi(pairs))

        def head_loss(head: Any, score: str, pred: str, sampled: Any) -> dict[str, Tensor]:
            rois = bbox2roi([own.priors for own in sampled])
            given = results[score], results[pred], rois, list(sampled), self.train_cfg
            return head.loss_and_target(*given)['loss_bbox']

        losses = head_loss(self.bbox_head, 'cls_score', 'bbox_pred', fulls)
        of_part = head_loss(self.part_head, 'part_score', 'part_pred', parts)
        losses |= {f'{self.part}.{name}': value for name, value in of_part.items()}
        return losses | self._part_losses(self.bbox_head, results, list(fulls))

    def _sample(
        self, proposals: InstanceData, people: InstanceData, regions: InstanceData | None
    ) -> tuple[SamplingResult, SamplingResult]:
        """One image's sampled pairs, as each of the two heads sees them."""
        pairs = self._pairs(proposals)
        true_parts = part_boxes(people, self.part)
        labelled = is_labelled(true_parts)[:, None]
        true_pairs = torch.cat([people.bboxes, true_parts.where(labelled, people.bboxes)], 1)
        if self.jitter is not None:
            pairs = torch.cat([pairs, jittered(true_pairs.view(-1, 4), **self.jitter).view(-1, 8)])
        if self.add_people:
            pairs = torch.cat([true_pairs, pairs])
        candidates = InstanceData(priors=pairs[:, :4], **{self.field: pairs[:, 4:]})
        assigned = self.bbox_assigner.assign(candidates, people, regions)
        full = self.bbox_sampler.sample(assigned, candidates, people)

        part, person = copy.copy(full), full.pos_assigned_gt_inds
        part.pos_priors, part.neg_priors = pairs[full.pos_inds, 4:], pairs[full.neg_inds, 4:]
        # Where the part is unlabelled, the proposed one stays as it is.
        part.pos_gt_bboxes = true_parts[person].where(labelled[person], part.pos_priors)
        return full, part
