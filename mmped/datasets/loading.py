"""The two ends of a pipeline that carries visible and head boxes."""

from typing import Any

import numpy as np
from mmcv.transforms import BaseTransform
from mmdet.datasets.transforms import PackDetInputs
from mmdet.registry import TRANSFORMS

from mmped.structures import PersonBoxes

ABSENT = [np.nan] * 4


@TRANSFORMS.register_module()
class LoadPedAnnotations(BaseTransform):
    """``LoadAnnotations``, with ``gt_bboxes`` as :class:`PersonBoxes`. Works on any dataset."""

    def transform(self, results: dict[str, Any]) -> dict[str, Any]:
        instances = results.get('instances', [])
        boxes = [[i['bbox'], i.get('vbox', ABSENT), i.get('hbox', ABSENT)] for i in instances]
        results['gt_bboxes'] = PersonBoxes(np.array(boxes, np.float32).reshape(-1, 12))
        results['gt_bboxes_labels'] = np.array([i['bbox_label'] for i in instances], np.int64)
        results['gt_ignore_flags'] = np.array([i['ignore_flag'] for i in instances], bool)
        return results


@TRANSFORMS.register_module()
class PackPedInputs(PackDetInputs):
    """``PackDetInputs``, giving ``bboxes``, ``visible_bboxes`` and ``head_bboxes`` as tensors."""

    def transform(self, results: dict[str, Any]) -> dict[str, Any]:
        packed = super().transform(results)
        sample = packed['data_samples']
        for instances in (sample.gt_instances, sample.ignored_instances):
            boxes = instances.get('bboxes')
            if isinstance(boxes, PersonBoxes):
                instances.bboxes = boxes.full.contiguous()
                instances.visible_bboxes = boxes.visible.contiguous()
                instances.head_bboxes = boxes.head.contiguous()
        return packed
