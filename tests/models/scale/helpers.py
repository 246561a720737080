"""Hand-made batches, and the quickstarts' heads."""

import copy

import torch
from mmdet.registry import MODELS
from mmdet.structures import DetDataSample
from mmengine.structures import InstanceData

from tests.boxes import tensor
from tests.shipped import shipped

SIZE = 128


def sample(people=(), regions=(), **fields):
    def instances(boxes):
        return InstanceData(bboxes=tensor(boxes), labels=torch.zeros(len(boxes), dtype=torch.long))

    shapes = dict.fromkeys(('img_shape', 'pad_shape', 'batch_input_shape'), (SIZE, SIZE))
    return DetDataSample(
        metainfo=dict(shapes, scale_factor=(1, 1)),
        gt_instances=instances(people),
        ignored_instances=instances(regions),
        **fields,
    )


def head_of(config, name, **changes):
    """One head of a shipped config, built as its detector builds it."""
    torch.manual_seed(0)
    model = copy.deepcopy(shipped(config).model)
    stage = dict(rpn_head='rpn', roi_head='rcnn').get(name)
    settings = {
        key: model[key][stage] if stage else model.get(key) for key in ('train_cfg', 'test_cfg')
    }
    head = MODELS.build({**model[name], **settings, **changes})
    head.init_weights()
    return head


def maps(channels, strides, images=1):
    widths = channels if isinstance(channels, list) else [channels] * len(strides)
    return [
        torch.randn(images, width, SIZE // stride, SIZE // stride, requires_grad=True)
        for width, stride in zip(widths, strides, strict=True)
    ]


def depends(output, *inputs):
    """Whether the output has a gradient other than 0 with respect to any of the inputs."""
    gradients = torch.autograd.grad(output.sum(), inputs, allow_unused=True, retain_graph=True)
    return any(gradient is not None and bool(gradient.any()) for gradient in gradients)
