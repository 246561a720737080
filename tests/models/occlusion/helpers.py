"""Hand-made people, and the quickstarts' heads to run them through."""

import torch
from mmdet.registry import MODELS
from mmdet.structures import DetDataSample
from mmengine.structures import InstanceData

from mmped.apis import load_config
from tests.boxes import tensor

NAN = [torch.nan] * 4
BODY, HEAD, TOP_HALF = [0, 0, 40, 100], [14, 5, 26, 20], [0, 0, 40, 50]


def people(*bodies, **parts):
    parts = {f'{part}_bboxes': tensor(boxes) for part, boxes in parts.items()}
    labels = torch.zeros(len(bodies), dtype=torch.long)
    return InstanceData(bboxes=tensor(bodies), labels=labels, **parts)


def positives(priors, person, **fields):
    return InstanceData(priors=tensor(priors), person=torch.tensor(person).long(), **fields)


def sample(truth, regions=()):
    meta = dict(img_shape=(128, 128), pad_shape=(128, 128), scale_factor=(2, 2))
    ignored = InstanceData(bboxes=tensor(regions))
    return DetDataSample(gt_instances=truth, ignored_instances=ignored, metainfo=meta)


def maps():
    return [torch.randn(1, 32, 128 >> level, 128 >> level) for level in range(2, 6)]


def detector(config, changes=None):
    torch.manual_seed(0)
    return MODELS.build(load_config(config, changes or {}).model)


def fix(layer, *outputs):
    """Make a layer give those outputs, whatever it reads."""
    layer.weight.data.zero_()
    layer.bias.data[:] = torch.tensor(outputs or 0.0)
