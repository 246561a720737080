"""Pair R-CNN: one fused feature refines both boxes."""

import copy
from typing import Any

import torch
from mmdet.models.task_modules import SamplingResult
from mmdet.models.utils import unpack_gt_instances
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmdet.structures.bbox import bbox2roi
from mmdet.utils import ConfigType, InstanceList
from mmengine.structures import InstanceData
from torch import Tensor

from mmped.errors import InputError
from mmped.models.parts.base import part_boxes
from mmped.models.roi_heads.ped_roi_heads import Maps, PedRoIHead


@MODELS.register_module()
class PairedRoIHead(PedRoIHead):
    """``PedRoIHead`` with a twin of its ``bbox_head`` for the part box. It ranks by the full body.

    It needs an RPN with a ``PairedDeltaBranch``, and a ``PairedRoIExtractor``.
    """

    def __init__(self, *, bbox_head: ConfigType, part: str = 'visible', **options: Any) -> None:
        self.part = part
        self.field = f'{part}_bboxes'
        self.GIVES = (self.field,)
        super().__init__(bbox_head=bbox_head, **options)
        self.part_head = MODELS.build(bbox_head)
        if self.train_cfg:
            # The sampler would add people's full boxes alone; loss() adds their pairs.
            sampler = self.bbox_sampler.sampler
            self.add_people, sampler.add_gt_as_proposals = sampler.add_gt_as_proposals, False

    def _pairs(self, proposals: InstanceData) -> Tensor:
        if len(proposals) and self.field not in proposals:
            raise InputError(f'PairedRoIHead needs an RPN with a PairedDeltaBranch for {self.part}')
        return torch.cat([proposals.bboxes, proposals.get(self.field, proposals.bboxes)], 1)

    def _bbox_forward(self, x: Maps, rois: Tensor) -> dict[str, Tensor]:
        results = super()._bbox_forward(x, rois)
        scores, deltas = self.part_head(results['bbox_feats'])
        return dict(results, part_score=scores.float(), part_pred=deltas.float())

    def forward(
        self, x: Maps, rpn_results_list: InstanceList, batch_data_samples: SampleList | None = None
    ) -> tuple[Tensor, ...]:
        results = self._bbox_forward(x, bbox2roi([self._pairs(own) for own in rpn_results_list]))
        return results['cls_score'], results['bbox_pred'], results['part_pred']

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
        # NaN fails this test too.
        labelled = (true_parts[:, 2:] > true_parts[:, :2]).all(1, keepdim=True)
        if self.add_people:
            true_pairs = torch.cat([people.bboxes, true_parts.where(labelled, people.bboxes)], 1)
            pairs = torch.cat([true_pairs, pairs])
        candidates = InstanceData(priors=pairs[:, :4], **{self.field: pairs[:, 4:]})
        assigned = self.bbox_assigner.assign(candidates, people, regions)
        full = self.bbox_sampler.sample(assigned, candidates, people)

        part, person = copy.copy(full), full.pos_assigned_gt_inds
        part.pos_priors, part.neg_priors = pairs[full.pos_inds, 4:], pairs[full.neg_inds, 4:]
        # Where the part is unlabelled, the proposed one stays as it is.
        part.pos_gt_bboxes = true_parts[person].where(labelled[person], part.pos_priors)
        return full, part

    def predict_bbox(
        self,
        x: Maps,
        batch_img_metas: list[dict],
        rpn_results_list: InstanceList,
        rcnn_test_cfg: ConfigType,
        rescale: bool = False,
    ) -> InstanceList:
        rois = bbox2roi([self._pairs(own) for own in rpn_results_list])
        results = self._bbox_forward(x, rois)
        counts = [len(own) for own in rpn_results_list]

        def decode(head: Any, columns: list[int], score: str, pred: str) -> InstanceList:
            given = (own.split(counts) for own in (rois[:, columns], results[score], results[pred]))
            return head.predict_by_feat(*given, batch_img_metas)

        scored = decode(self.bbox_head, [0, 1, 2, 3, 4], 'cls_score', 'bbox_pred')
        of_part = decode(self.part_head, [0, 5, 6, 7, 8], 'part_score', 'part_pred')
        for own, part in zip(scored, of_part, strict=True):
            own[self.field] = part.bboxes
        outputs = results['cls_score'], results['bbox_pred']
        fields = self.parts.run_branches(results['bbox_feats'], outputs)
        return self._detect(
            scored, fields, batch_img_metas, rpn_results_list, rcnn_test_cfg, rescale
        )
