"""The branch that makes a ``PedRPNHead`` propose pairs."""

from typing import Any

from mmdet.models.task_modules import DeltaXYWHBBoxCoder
from mmdet.registry import MODELS
from mmdet.utils import InstanceList
from mmengine.structures import InstanceData
from torch import Tensor, nn

from mmped.models.parts.base import Branch, Host, assigned_parts, joined
from mmped.models.parts.branches import regression_loss


@MODELS.register_module()
class PairedDeltaBranch(Branch):
    """A second set of deltas from each anchor, to the person's part box. For anchor heads only.

    ``coder`` may hold the deltas' ``target_means`` and ``target_stds``.
    """

    channels = 4

    def __init__(
        self, host: Host, part: str = 'visible', loss_weight: float = 1.0, **coder: Any
    ) -> None:
        super().__init__(dict(type='Normal', layer='Conv2d', std=0.01))
        self.part = part
        self.field = f'{part}_bboxes'
        self.loss_weight = loss_weight
        self.coder = DeltaXYWHBBoxCoder(clip_border=False, **coder)
        self.output = nn.Conv2d(host.channels, host.anchors * self.channels, 1)

    def forward(self, features: Tensor, outputs: Tensor) -> Tensor:
        return self.output(features)

    def loss(self, positives: InstanceList, people: InstanceList) -> Tensor:
        boxes = assigned_parts(positives, people, self.part)
        targets = self.coder.encode(joined(positives, 'priors'), boxes)
        return self.loss_weight * regression_loss(joined(positives, self.field), targets, 1 / 9)

    def decode(self, raw: Tensor, found: InstanceData) -> Tensor:
        return self.coder.decode(found.priors, raw)
