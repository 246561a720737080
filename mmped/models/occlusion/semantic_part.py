"""Semantic Part R-CNN (Xu et al., 2019): detections are judged again by their body parts."""

from typing import Any

import torch
from mmdet.models.detectors import TwoStageDetector
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmdet.structures.bbox import bbox2roi
from mmdet.utils import ConfigType, InstanceList
from torch import Tensor

from mmped.errors import InputError
from mmped.models.occlusion.crop_classifier import CropClassifier, crop
from mmped.models.parts import KeypointBranch
from mmped.models.utils import scale_back
from mmped.ops.body_parts import sides
from mmped.structures.person_boxes import KEYPOINTS

# Each part's key points, by their place in COCO's order. The tiles are in this order, row by row.
PARTS = dict(
    head=(0, 1, 2, 3, 4),
    upper_body=(5, 6, 11, 12),
    left_arm=(5, 7, 9),
    right_arm=(6, 8, 10),
    left_leg=(11, 13, 15),
    right_leg=(12, 14, 16),
)


def semantic_parts(boxes: Tensor, keypoints: Tensor, min_score: float, margin: float) -> Tensor:
    """(R, 6, 4) boxes around each part's sure points, grown by ``margin`` of the person's height.

    A part without such a point is all zeros.
    """
    members = boxes.new_tensor([[k in own for k in range(KEYPOINTS)] for own in PARTS.values()])
    sure = members.bool()[..., None] & (keypoints[:, None, :, 2:] > min_score)
    points, margins = keypoints[:, None, :, :2], margin * sides(boxes)[:, 1, None, None]
    first = points.where(sure, torch.inf).amin(2) - margins
    last = points.where(sure, -torch.inf).amax(2) + margins
    return torch.cat([first, last], 2).where(sure.any(2), 0)


@MODELS.register_module()
class PartCropClassifier(CropClassifier):
    """Sees the person on the left of a square, and on the right three rows of two parts."""

    def __init__(
        self, *, side: int = 192, min_score: float = 0.3, margin: float = 0.1, **options: Any
    ) -> None:
        if side % 12:
            raise InputError(f'PartCropClassifier: side must be a multiple of 12, not {side}')
        super().__init__(crop_size=(side, side // 2), **options)
        self.tile_size = side // 3, side // 4
        self.min_score, self.margin = min_score, margin

    def crops(self, images: Tensor, found: InstanceList) -> Tensor:
        parts = [
            semantic_parts(own.bboxes, own.keypoints, self.min_score, self.margin).flatten(0, 1)
            if own
            else own.bboxes
            for own in found
        ]
        people = super().crops(images, found)
        tiles = crop(images, bbox2roi(parts), self.tile_size).unflatten(0, (len(people), 3, 2))
        # Person, channel, row of tiles, y, column of tiles, x.
        tiled = tiles.permute(0, 3, 1, 4, 2, 5).reshape(people.shape)
        return torch.cat([people, tiled], 3)


@MODELS.register_module()
class SemanticPartRCNN(TwoStageDetector):
    """Faster R-CNN with a ``KeypointBranch``, and a classifier that rescores its detections.

    ``test_cfg.rescore=False`` leaves the detector's scores.
    """

    def __init__(self, *, crop_classifier: ConfigType, **options: Any) -> None:
        super().__init__(**options)
        self.crop_classifier = MODELS.build(crop_classifier)
        branches = self.roi_head.parts.branches.values() if hasattr(self.roi_head, 'parts') else ()
        if not any(isinstance(branch, KeypointBranch) for branch in branches):
            raise InputError(
                'SemanticPartRCNN needs key points; give a PedRoIHead '
                "branches=dict(keypoints=dict(type='KeypointBranch'))"
            )

    def loss(self, batch_inputs: Tensor, batch_data_samples: SampleList) -> dict[str, Any]:
        x = self.extract_feat(batch_inputs)
        losses, proposals = self.rpn_head.loss_and_predict(
            x, batch_data_samples, self.train_cfg.rpn_proposal
        )
        with torch.no_grad():
            found = self.roi_head.predict(x, proposals, batch_data_samples)
        losses |= self.roi_head.loss(x, proposals, batch_data_samples)
        return losses | self.crop_classifier.loss(batch_inputs, found, batch_data_samples)

    def predict(
        self, batch_inputs: Tensor, batch_data_samples: SampleList, rescale: bool = True
    ) -> SampleList:
        samples = super().predict(batch_inputs, batch_data_samples, rescale=False)
        found = [sample.pred_instances for sample in samples]
        if self.test_cfg.get('rescore', True):
            found = self.crop_classifier.rescore(batch_inputs, found)
        if rescale:
            for own, sample in zip(found, samples, strict=True):
                scale_back(own, sample.scale_factor)
        return self.add_pred_to_datasample(samples, found)
