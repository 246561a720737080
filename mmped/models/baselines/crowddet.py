"""MMDetection's CrowdDet heads (Chu et al., 2020), made to take any image.

Each of R proposals predicts two people.
"""

from collections.abc import Sequence
from typing import Any

import torch
from mmdet.models.roi_heads import MultiInstanceRoIHead
from mmdet.models.roi_heads.bbox_heads import MultiInstanceBBoxHead
from mmdet.registry import MODELS
from mmdet.structures import DetDataSample, SampleList
from mmdet.utils import InstanceList
from mmengine.structures import InstanceData
from torch import Tensor

from mmped import ops

OUT_OF_SIGHT = (-1e4, -1e4, -9e3, -9e3)


@MODELS.register_module()
class PedCrowdDetRoIHead(MultiInstanceRoIHead):
    """The stock assigner needs two boxes in an image, and knows an ignore region by label −1."""

    def loss(
        self, x: Sequence[Tensor], rpn_results_list: InstanceList, batch_data_samples: SampleList
    ) -> dict[str, Tensor]:
        return super().loss(x, rpn_results_list, list(map(self._padded, batch_data_samples)))

    def _padded(self, sample: DetDataSample) -> DetDataSample:
        people, regions = sample.gt_instances, sample.get('ignored_instances')
        boxes = people.bboxes.new_tensor([OUT_OF_SIGHT] * self.num_instance)
        if regions:
            boxes = torch.cat([regions.bboxes, boxes])
        padded = InstanceData(bboxes=boxes, labels=people.labels.new_full((len(boxes),), -1))
        return DetDataSample(
            metainfo=sample.metainfo, gt_instances=people, ignored_instances=padded
        )


@MODELS.register_module()
class PedCrowdDetBBoxHead(MultiInstanceBBoxHead):
    def forward(self, x: Tensor) -> tuple[Tensor, ...]:
        return tuple(output.float() for output in super().forward(x))

    def emd_loss(self, *given: Tensor) -> Tensor:
        """(R, 1) the stock loss of one pairing, which fails there on a batch with nobody."""
        deltas_0, logits_0, deltas_1, logits_1, targets, labels = given
        logits = torch.stack([logits_0, logits_1], 1).flatten(0, 1)
        deltas = torch.stack([deltas_0, deltas_1], 1).flatten(0, 1)
        labels = labels.long().flatten().clamp(min=0)
        misplaced = self.loss_bbox(deltas, targets.view(-1, 4)).sum(1)
        losses = self.loss_cls(logits, labels) + misplaced * (labels > 0)
        return losses.view(-1, 2).sum(1, keepdim=True)

    @staticmethod
    def set_nms(
        bboxes: Tensor, scores: Tensor, score_thr: float, iou_threshold: float, max_num: int = -1
    ) -> tuple[Tensor, Tensor]:
        """The stock method loops over the boxes, and keeps the first ``max_num``, not the best."""
        bboxes, scores = bboxes[scores > score_thr], scores[scores > score_thr]
        kept = ops.set_nms(bboxes[:, :4], scores, bboxes[:, 4], iou_threshold)
        kept = kept[:max_num] if max_num > 0 else kept
        return bboxes[kept], scores[kept]

    def _predict_by_feat_single(self, *args: Any, **options: Any) -> InstanceData:
        found = super()._predict_by_feat_single(*args, **options)
        if 'labels' in found:
            # The stock head gives float labels, and float64 boxes.
            found.bboxes, found.labels = found.bboxes.float(), found.labels.long()
        return found
