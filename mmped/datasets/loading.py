"""The two ends of a pipeline that carries visible and head boxes."""

from typing import Any

import numpy as np
from mmcv.transforms import BaseTransform
from mmdet.datasets.transforms import PackDetInputs
from mmdet.registry import TRANSFORMS

from mmped.annotations.keypoints import VISIBLE
from mmped.structures import PersonBoxes, PosedBoxes

ABSENT = [np.nan] * 4


@TRANSFORMS.register_module()
class LoadPedAnnotations(BaseTransform):
    """``LoadAnnotations``, with ``gt_bboxes`` as :class:`PersonBoxes`. Works on any dataset.

    From a dataset that has read key points, they are :class:`PosedBoxes`.
    """

    def transform(self, results: dict[str, Any]) -> dict[str, Any]:
        instances = results.get('instances', [])
        boxes = [[i['bbox'], i.get('vbox', ABSENT), i.get('hbox', ABSENT)] for i in instances]
        columns = np.array(boxes, np.float32).reshape(-1, 12)
        points = results.pop('keypoints', None)
        results['gt_bboxes'] = PersonBoxes(columns) if points is None else _posed(columns, points)
        results['gt_bboxes_labels'] = np.array([i['bbox_label'] for i in instances], np.int64)
        results['gt_ignore_flags'] = np.array([i['ignore_flag'] for i in instances], bool)
        return results


def _posed(boxes: np.ndarray, keypoints: np.ndarray) -> PosedBoxes:
    seen = np.where(keypoints[..., 2:] == VISIBLE, keypoints[..., :2], np.nan)
    points = np.tile(seen, 2).reshape(-1, PosedBoxes.box_dim - PersonBoxes.box_dim)
    return PosedBoxes(np.hstack([boxes, points], dtype=np.float32))


@TRANSFORMS.register_module()
class PackPedInputs(PackDetInputs):
    """``PackDetInputs``, adding ``visible_bboxes``, ``head_bboxes`` and any ``keypoints``."""

    def transform(self, results: dict[str, Any]) -> dict[str, Any]:
        packed = super().transform(results)
        sample = packed['data_samples']
        for instances in (sample.gt_instances, sample.ignored_instances):
            boxes = instances.get('bboxes')
            if isinstance(boxes, PersonBoxes):
                instances.bboxes = boxes.full.contiguous()
                instances.visible_bboxes = boxes.visible.contiguous()
                instances.head_bboxes = boxes.head.contiguous()
            if isinstance(boxes, PosedBoxes):
                instances.keypoints = boxes.keypoints.contiguous()
        return packed
