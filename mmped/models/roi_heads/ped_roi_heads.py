"""MMDetection's RoI heads, honouring ignore regions and taking parts."""

from collections.abc import Sequence
from typing import Any

import torch
from mmdet.models.roi_heads import BaseRoIHead, CascadeRoIHead, StandardRoIHead
from mmdet.models.task_modules import SamplingResult
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmdet.structures.bbox import get_box_tensor
from mmdet.utils import ConfigType, InstanceList, OptConfigType
from mmengine.structures import InstanceData
from torch import Tensor

from mmped.errors import InputError
from mmped.models.parts.base import OF_ROI_HEADS, Fields, Host, Parts, RoIs
from mmped.models.roi_extractor import pool
from mmped.models.task_modules.assignment import PeopleKeepingSampler, RegionAwareAssigner
from mmped.models.utils import full_precision, recording
from mmped.ops.body_parts import jittered

Maps = Sequence[Tensor]


class RoIHeadWithParts(BaseRoIHead):
    """Goes before the stock head among a class's bases.

    Args:
        ignore_share: a negative with more of its area in one ignore region has no loss.
        from_proposals: fields of a ``PedRPNHead``'s branches, to carry on to the detections.
        jitter: ``copies`` and ``shift``, to train on jittered copies of each person too.
        modulators, branches, extra_losses, suppression: see ``mmped.models.parts``.
    """

    GIVES: tuple[str, ...] = ()

    def __init__(
        self,
        *,
        ignore_share: float = 0.5,
        from_proposals: Sequence[str] = (),
        jitter: OptConfigType = None,
        **options: Any,
    ) -> None:
        parts = Parts.take_options(options)
        self.ignore_share = ignore_share
        super().__init__(**options)
        self.from_proposals = tuple(from_proposals)
        self.jitter = jitter
        head = self.last_head
        outputs = (
            head.fc_cls.out_features + head.fc_reg.out_features if parts.get('branches') else 0
        )
        host = Host(head.in_channels, outputs, roi_size=head.roi_feat_size)
        self.parts = Parts(host, given=(*self.from_proposals, *self.GIVES, *OF_ROI_HEADS), **parts)

    @property
    def last_head(self) -> Any:
        return self.bbox_head

    def _run_head(self, extractor: Any, head: Any, x: Maps, rois: Tensor) -> dict[str, Any]:
        def features_of(rois: Tensor) -> Tensor:
            features = pool(extractor, x, rois)
            return self.shared_head(features) if self.with_shared_head else features

        def features_of_others(boxes: Tensor) -> Tensor:
            others = rois.repeat_interleave(boxes.shape[1], 0)
            others[:, 1:5] = boxes.flatten(0, 1)
            return features_of(others).unflatten(0, boxes.shape[:2])

        features, raw = self.parts.modulate_rois(
            features_of(rois), RoIs(rois[:, 1:5], features_of_others)
        )
        scores, deltas = head(features)
        outputs = dict(cls_score=scores.float(), bbox_pred=deltas.float(), bbox_feats=features)
        return dict(outputs, modulators=raw, maps=x)

    def loss(
        self, x: Maps, rpn_results_list: InstanceList, batch_data_samples: SampleList
    ) -> dict[str, Tensor]:
        if self.jitter is not None:
            copies = [
                jittered(own.gt_instances.bboxes, **self.jitter) for own in batch_data_samples
            ]
            rpn_results_list = [
                InstanceData(bboxes=torch.cat([own.bboxes, more]))
                for own, more in zip(rpn_results_list, copies, strict=True)
            ]
        return super().loss(x, rpn_results_list, batch_data_samples)

    def _part_losses(
        self, head: Any, results: dict[str, Any], sampled: list[SamplingResult]
    ) -> dict[str, Tensor]:
        """``results`` has a row for each sampled RoI: image by image, positives first."""
        if not self.parts.learn:
            return {}
        counts = [len(own.pos_inds) for own in sampled]
        rows = positive_rows(sampled)
        scores, deltas = results['cls_score'][rows], results['bbox_pred'][rows]

        last = head is self.last_head
        raw = self.parts.run_branches(results['bbox_feats'][rows], [scores, deltas]) if last else {}
        columns = {name: values[:, 0] for name, values in raw.items()}
        columns |= {name: own[rows].float() for name, own in results.get('modulators', {}).items()}
        columns['logits'] = scores
        columns['priors'] = torch.cat([own.pos_priors for own in sampled])
        columns['person'] = torch.cat([own.pos_assigned_gt_inds for own in sampled])
        labels = torch.cat([own.pos_gt_labels for own in sampled])
        with full_precision(deltas):
            deltas = _of_class(deltas, torch.arange(len(rows)), labels)
            columns['bboxes'] = get_box_tensor(head.bbox_coder.decode(columns['priors'], deltas))
            positives, people = _by_image(columns, counts), [own.people for own in sampled]
            return self.parts.loss(positives, people, last, results.get('maps', ()))

    def predict_bbox(
        self,
        x: Maps,
        batch_img_metas: list[dict],
        rpn_results_list: InstanceList,
        rcnn_test_cfg: ConfigType,
        rescale: bool = False,
    ) -> InstanceList:
        given = x, batch_img_metas, rpn_results_list, rcnn_test_cfg, rescale
        if not ((self.parts.predict or self.GIVES) and any(rpn_results_list)):
            return super().predict_bbox(*given)
        return [self.parts.suppress(found, rcnn_test_cfg) for found in self._candidates(*given)]

    def _score(
        self, x: Maps, metas: list[dict], proposals: InstanceList
    ) -> tuple[InstanceList, Fields]:
        """Each proposal's scores and boxes for every class, and the branches' raw outputs."""
        with recording(self.last_head) as calls:
            # Without a test_cfg, the stock head suppresses nothing.
            scored = super().predict_bbox(x, metas, proposals, None, False)
        return scored, self.parts.run_branches(*calls[-1])

    def _candidates(
        self, x: Maps, metas: list[dict], proposals: InstanceList, cfg: ConfigType, rescale: bool
    ) -> InstanceList:
        """Each image's detections before suppression."""
        scored, fields = self._score(x, metas, proposals)
        results, first_row = [], 0
        for own, meta, proposed in zip(scored, metas, proposals, strict=True):
            rows, labels = (own.scores[:, :-1] > cfg['score_thr']).nonzero().T
            found = InstanceData(labels=labels, priors=proposed.bboxes[rows])
            for name, values in own.items():
                if name.endswith('bboxes'):
                    found[name] = _of_class(values, rows, labels)
                elif name.endswith('scores'):
                    found[name] = values[rows, labels]
            found.set_data({name: values[first_row + rows, 0] for name, values in fields.items()})
            for name in self.from_proposals:
                if len(proposed) and name not in proposed:
                    raise InputError(f'from_proposals: the RPN has no branch that gives {name!r}')
                found[name] = proposed.get(name, found.scores)[rows]
            self.parts.decode(found, meta['scale_factor'] if rescale else None)
            del found.priors
            results.append(found)
            first_row += len(own)
        return results


def positive_rows(sampled: list[SamplingResult]) -> Tensor:
    """Where the positives are among the batch's sampled RoIs."""
    flags = [torch.arange(len(own.priors)) < len(own.pos_inds) for own in sampled]
    return torch.cat(flags).nonzero()[:, 0].to(sampled[0].pos_inds.device)


def _of_class(boxes: Tensor, rows: Tensor, labels: Tensor) -> Tensor:
    """From (R, 4) boxes for all classes or (R, 4 · classes) for each, those rows' own."""
    if boxes.shape[1] == 4:
        return boxes[rows]
    return boxes.unflatten(1, (-1, 4))[rows, labels]


def _by_image(columns: dict[str, Tensor], counts: list[int]) -> InstanceList:
    pieces = zip(*(column.split(counts) for column in columns.values()), strict=True)
    return [InstanceData(**dict(zip(columns, own, strict=True))) for own in pieces]


@MODELS.register_module()
class PedRoIHead(RoIHeadWithParts, StandardRoIHead):
    def init_assigner_sampler(self) -> None:
        super().init_assigner_sampler()
        if self.train_cfg:
            self.bbox_assigner: Any = RegionAwareAssigner(self.bbox_assigner, self.ignore_share)
            self.bbox_sampler: Any = PeopleKeepingSampler(self.bbox_sampler)

    def _bbox_forward(self, x: Maps, rois: Tensor) -> dict[str, Tensor]:
        return self._run_head(self.bbox_roi_extractor, self.bbox_head, x, rois)

    def bbox_loss(self, x: Maps, sampling_results: list[SamplingResult]) -> dict[str, Any]:
        results = super().bbox_loss(x, sampling_results)
        results['loss_bbox'] |= self._part_losses(self.bbox_head, results, sampling_results)
        return results


@MODELS.register_module()
class PedCascadeRoIHead(RoIHeadWithParts, CascadeRoIHead):
    """Modulators and extra losses serve every stage; branches and suppression the last."""

    @property
    def last_head(self) -> Any:
        return self.bbox_head[-1]

    def init_assigner_sampler(self) -> None:
        super().init_assigner_sampler()
        share = self.ignore_share
        self.bbox_assigner: Any = [RegionAwareAssigner(own, share) for own in self.bbox_assigner]
        self.bbox_sampler: Any = [PeopleKeepingSampler(own) for own in self.bbox_sampler]

    def _bbox_forward(self, stage: int, x: Maps, rois: Tensor) -> dict[str, Tensor]:
        return self._run_head(self.bbox_roi_extractor[stage], self.bbox_head[stage], x, rois)

    def bbox_loss(
        self, stage: int, x: Maps, sampling_results: list[SamplingResult]
    ) -> dict[str, Any]:
        results = super().bbox_loss(stage, x, sampling_results)
        results['loss_bbox'] |= self._part_losses(self.bbox_head[stage], results, sampling_results)
        return results
