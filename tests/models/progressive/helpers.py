"""Samples and tiny models for the tests of query-based detectors."""

import torch
from mmdet.structures import DetDataSample
from mmengine.registry import init_default_scope
from mmengine.structures import InstanceData

from mmped.registry import register_all

register_all()
init_default_scope('mmdet')


def sample(shape, people=(), ignore=(), labels=None, original=None, padded=None):
    """One image's sample. Shapes are (height, width), and boxes corners in input pixels."""
    original = original or shape
    result = DetDataSample(
        metainfo=dict(
            img_shape=tuple(shape),
            ori_shape=tuple(original),
            batch_input_shape=tuple(padded or shape),
            scale_factor=(shape[1] / original[1], shape[0] / original[0]),
        )
    )
    people = torch.as_tensor(people, dtype=torch.float32).view(-1, 4)
    labels = torch.as_tensor([0] * len(people) if labels is None else labels, dtype=torch.int64)
    result.gt_instances = InstanceData(bboxes=people, labels=labels)
    ignore = torch.as_tensor(ignore, dtype=torch.float32).view(-1, 4)
    result.ignored_instances = InstanceData(bboxes=ignore)
    return result
