"""The branch that makes a ``PedRPNHead`` propose pairs."""

import torch
from mmdet.models.task_modules import DeltaXYWHBBoxCoder
from mmdet.registry import MODELS
from mmdet.utils import InstanceList
from mmengine.structures import InstanceData
from torch import Tensor, nn

from mmped.models.parts.base import Branch, Host, part_boxes
from mmped.models.parts.branches import regression_loss


@MODELS.register_module()
class PairedDeltaBranch(Branch):
    """A second set of deltas from each anchor, to the person's part box. For anchor heads only."""

    channels = 4

    def __init__(self, host: Host, part: str = 'visible', loss_weight: float = 1.0) -> None:
        super().__init__(dict(type='Normal', layer='Conv2d', std=0.01))
        self.part = part
        self.field = f'{part}_bboxes'
        self.loss_weight = loss_weight
        self.coder = DeltaXYWHBBoxCoder(clip_border=False)
        self.output = nn.Conv2d(host.channels, host.anchors * self.channels, 1)

    def forward(self, features: Tensor, outputs: Tensor) -> Tensor:
        return self.output(features)

    def loss(self, positives: InstanceList, people: InstanceList) -> Tensor:
        targets = [
            self.coder.encode(own.priors, part_boxes(truth, self.part)[own.person])
            for own, truth in zip(positives, people, strict=True)
        ]
        deltas = torch.cat([own[self.field] for own in positives])
        return self.loss_weight * regression_loss(deltas, torch.cat(targets), beta=1 / 9)

    def decode(self, raw: Tensor, found: InstanceData) -> Tensor:
        return self.coder.decode(found.priors, raw)
