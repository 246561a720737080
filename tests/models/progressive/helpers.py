"""Samples and tiny models for the tests of query-based detectors."""

import torch
from mmdet.registry import MODELS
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


WIDTH, QUERIES, SHAPE = 32, 24, (96, 128)
HOSTS = ('PedSparseRCNN', 'PedDeformableDETR', 'PedDINO')
PEOPLE = [[10, 20, 40, 90], [30, 10, 60, 80], [80, 30, 110, 95]]


def tiny_config(host, **options):
    backbone = dict(type='FoldedResNet', depth=18, base_channels=4)
    neck = dict(in_channels=[4, 8, 16, 32], out_channels=WIDTH, num_outs=4)
    if host == 'PedSparseRCNN':
        own = dict(neck=dict(neck, type='FPN'), dynamic_width=4, proposals='spread')
    else:
        own = dict(neck=dict(neck, type='ChannelMapper'), num_encoder_layers=1, dropout=0.0)
    sizes = dict(width=WIDTH, num_heads=4, ffn_width=16, num_queries=QUERIES, num_stages=3)
    return {'type': host, 'backbone': backbone, **sizes, **own, **options}


def tiny(host, **options):
    """A small model whose scores are spread, so that all three kinds of query occur."""
    torch.manual_seed(0)
    model = MODELS.build(tiny_config(host, **options))
    if model.refiner is not None:
        with torch.no_grad():
            images, samples = batch()
            logits = model.run_stages(model.extract_feat(images), samples).logits[-2]
        thresholds = logits.amax(2).sigmoid().quantile(torch.tensor([0.25, 0.75]))
        model.refiner.drop_score, model.refiner.accept_score = thresholds.tolist()
    return model


def batch(people=(PEOPLE, PEOPLE[:1]), ignore=(), labels=(None, None)):
    """Two images, the second one padded."""
    images = torch.randn(2, 3, *SHAPE, generator=torch.Generator().manual_seed(1))
    return images, [
        sample(shape, boxes, ignore, classes, padded=SHAPE)
        for shape, boxes, classes in zip((SHAPE, (96, 100)), people, labels, strict=True)
    ]
