"""What lets one of MMDetection's multi-level dense heads take parts."""

from collections.abc import Sequence
from typing import Any

import torch
from mmdet.models.dense_heads.base_dense_head import BaseDenseHead
from mmdet.models.utils import filter_scores_and_topk
from mmdet.structures import SampleList
from mmdet.utils import ConfigType, InstanceList, OptConfigType
from mmengine.structures import InstanceData
from torch import Tensor, nn

from mmped.models.parts.base import Host, Parts, as_rows
from mmped.models.utils import full_precision, recording

Outputs = tuple[list[Tensor], ...]  # class scores, boxes and any score factors; a map a level
Fields = dict[str, Tensor]  # each branch's (B, candidates, channels), all levels in a row
Assigned = list[tuple[Tensor, Tensor]]  # each image's positive candidates, and their people


class DenseHeadWithParts(BaseDenseHead):
    """Goes before the stock head among a class's bases.

    Args:
        ignore_share: a negative with more of its area in one ignore region has no loss.
        modulators, branches, extra_losses, suppression: see ``mmped.models.parts``.
    """

    CLASSIFIER: str  # the layer whose input the branches read

    def __init__(self, *args: Any, ignore_share: float = 0.5, **options: Any) -> None:
        parts = Parts.take_options(options)
        super().__init__(*args, **options)
        self.ignore_share = ignore_share
        classifier: nn.Conv2d = getattr(self, self.CLASSIFIER)
        anchors = self.num_base_priors
        outputs = classifier.out_channels + anchors * self.bbox_coder.encode_size
        self.parts = Parts(Host(classifier.in_channels, outputs, anchors), **parts)

    def stock_loss(self, outs: Outputs, samples: SampleList) -> tuple[dict[str, Any], Assigned]:
        """The parent's losses, with ignore regions honoured, and its assignment."""
        raise NotImplementedError

    def box_outputs(self, outs: Outputs) -> list[Tensor]:
        """The box maps as ``bbox_coder`` takes them."""
        return outs[1]

    def forward(self, x: Sequence[Tensor]) -> Outputs:
        outs = super().forward(tuple(map(self.parts.modulate, x)))
        return tuple([level.float() for level in maps] for maps in outs)

    def loss(self, x: Sequence[Tensor], batch_data_samples: SampleList) -> dict[str, Any]:
        return self._loss(*self._outputs(x), batch_data_samples)

    def predict(
        self, x: Sequence[Tensor], batch_data_samples: SampleList, rescale: bool = False
    ) -> InstanceList:
        return self._predict(*self._outputs(x), batch_data_samples, self.test_cfg, rescale)

    def loss_and_predict(
        self,
        x: Sequence[Tensor],
        batch_data_samples: SampleList,
        proposal_cfg: OptConfigType = None,
    ) -> tuple[dict[str, Any], InstanceList]:
        outputs = *self._outputs(x), batch_data_samples
        return self._loss(*outputs), self._predict(*outputs, proposal_cfg or self.test_cfg, False)

    def _outputs(self, x: Sequence[Tensor]) -> tuple[Outputs, Fields]:
        with recording(getattr(self, self.CLASSIFIER)) as calls:
            outs = self(x)
        levels = [
            self.parts.run_branches(hidden, [scores, boxes])
            for (hidden, _), scores, boxes in zip(calls, outs[0], self._context(outs), strict=True)
        ]
        return outs, {name: torch.cat([own[name] for own in levels], 1) for name in levels[0]}

    def _context(self, outs: Outputs) -> list[Tensor]:
        """The box maps as the branches read them."""
        return outs[1]

    def _priors(self, outs: Outputs) -> list[Tensor]:
        sizes = [level.shape[-2:] for level in outs[0]]
        return self.prior_generator.grid_priors(sizes, device=outs[0][0].device)

    def _priors_and_deltas(self, outs: Outputs) -> tuple[Tensor, Tensor]:
        """Every candidate's prior, and its (B, candidates, 4) box outputs, all levels in a row."""
        deltas = [as_rows(level, 4) for level in self.box_outputs(outs)]
        return torch.cat(self._priors(outs)), torch.cat(deltas, 1)

    def _loss(self, outs: Outputs, fields: Fields, samples: SampleList) -> dict[str, Any]:
        with full_precision(outs[0][0]):
            losses, assigned = self.stock_loss(outs, samples)
            if not self.parts.learn:
                return losses
            priors, deltas = self._priors_and_deltas(outs)
            positives = []
            for image, (rows, person) in enumerate(assigned):
                boxes = self.bbox_coder.decode(priors[rows], deltas[image, rows])
                own = {name: values[image, rows] for name, values in fields.items()}
                own['priors'] = priors[rows] if priors.shape[1] == 4 else boxes.detach()
                positives.append(InstanceData(bboxes=boxes, person=person, **own))
            return losses | self.parts.loss(positives, [s.gt_instances for s in samples])

    @torch.no_grad()
    def _predict(
        self, outs: Outputs, fields: Fields, samples: SampleList, cfg: ConfigType, rescale: bool
    ) -> InstanceList:
        metas = [sample.metainfo for sample in samples]
        if not self.parts.predict:
            return self.predict_by_feat(*outs, batch_img_metas=metas, cfg=cfg, rescale=rescale)

        logits = [as_rows(level, self.cls_out_channels) for level in outs[0]]
        scores = [x.sigmoid() if self.use_sigmoid_cls else x.softmax(2)[..., :-1] for x in logits]
        priors, deltas = self._priors_and_deltas(outs)
        if len(outs) > 2:
            factors = torch.cat([as_rows(level, 1) for level in outs[2]], 1)[..., 0].sigmoid()
            fields = dict(fields, score_factors=factors)

        results = []
        for image, meta in enumerate(metas):
            found = _best_of_each_level([level[image] for level in scores], cfg)
            rows = found.pop('rows')
            found.priors = priors[rows]
            found.bboxes = self.bbox_coder.decode(
                found.priors, deltas[image, rows], max_shape=meta['img_shape']
            )
            found.set_data({name: values[image, rows] for name, values in fields.items()})
            self.parts.decode(found, meta['scale_factor'] if rescale else None)
            del found.priors
            results.append(self._suppress(found, cfg))
        return results

    def _suppress(self, found: InstanceData, cfg: ConfigType) -> InstanceData:
        del found.level_ids
        return self.parts.suppress(self._bbox_post_process(found, cfg, with_nms=False), cfg)


def _best_of_each_level(scores: list[Tensor], cfg: ConfigType) -> InstanceData:
    """One image's candidates; ``rows`` counts through all levels."""
    levels, first_row = [], 0
    for level, own in enumerate(scores):
        most = cfg['nms_pre'] if cfg.get('nms_pre', -1) > 0 else own.numel()
        best, labels, rows, _ = filter_scores_and_topk(own, cfg.get('score_thr', 0), most)
        ids = torch.full_like(rows, level)
        levels.append(
            InstanceData(scores=best, labels=labels, rows=rows + first_row, level_ids=ids)
        )
        first_row += len(own)
    return InstanceData.cat(levels)
