"""An RoI head that scores and refines two boxes of a person from one feature."""

from typing import Any

from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmdet.structures.bbox import bbox2roi
from mmdet.utils import ConfigType, InstanceList
from torch import Tensor

from mmped.models.parts.base import Fields
from mmped.models.roi_heads.ped_roi_heads import Maps, PedRoIHead

# An RoI is its image and one box or two. The last box is the part's prior.
FULL_COLUMNS, PART_COLUMNS = [0, 1, 2, 3, 4], [0, -4, -3, -2, -1]


class TwinRoIHead(PedRoIHead):
    """``PedRoIHead`` with a twin of its ``bbox_head`` for the part. Subclasses train the twin."""

    def __init__(self, *, bbox_head: ConfigType, part: str = 'visible', **options: Any) -> None:
        self.part = part
        self.field = f'{part}_bboxes'
        self.GIVES = (self.field,)
        super().__init__(bbox_head=bbox_head, **options)
        self.part_head = MODELS.build(bbox_head)

    def _rois(self, proposals: InstanceList) -> Tensor:
        return bbox2roi([own.bboxes for own in proposals])

    def _final_logits(self, results: dict[str, Tensor]) -> Tensor:
        return results['cls_score']

    def _bbox_forward(self, x: Maps, rois: Tensor) -> dict[str, Tensor]:
        results = super()._bbox_forward(x, rois)
        scores, deltas = self.part_head(results['bbox_feats'])
        return dict(results, part_score=scores.float(), part_pred=deltas.float())

    def forward(
        self, x: Maps, rpn_results_list: InstanceList, batch_data_samples: SampleList | None = None
    ) -> tuple[Tensor, ...]:
        results = self._bbox_forward(x, self._rois(rpn_results_list))
        return self._final_logits(results), results['bbox_pred'], results['part_pred']

    def _score(
        self, x: Maps, metas: list[dict], proposals: InstanceList
    ) -> tuple[InstanceList, Fields]:
        rois = self._rois(proposals)
        results = self._bbox_forward(x, rois)
        counts = [len(own) for own in proposals]

        def decode(head: Any, columns: list[int], logits: Tensor, deltas: Tensor) -> InstanceList:
            by_image = (own.split(counts) for own in (rois[:, columns], logits, deltas))
            return head.predict_by_feat(*by_image, metas)

        logits = self._final_logits(results)
        scored = decode(self.bbox_head, FULL_COLUMNS, logits, results['bbox_pred'])
        parts = decode(self.part_head, PART_COLUMNS, results['part_score'], results['part_pred'])
        for own, part in zip(scored, parts, strict=True):
            own[self.field], own[f'{self.part}_scores'] = part.bboxes, part.scores
        outputs = results['cls_score'], results['bbox_pred']
        return scored, self.parts.run_branches(results['bbox_feats'], outputs)
