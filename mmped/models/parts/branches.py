"""Branches: one more prediction for each candidate."""

import torch
from mmdet.registry import MODELS
from mmdet.utils import InstanceList
from mmengine.model import kaiming_init, normal_init
from mmengine.structures import InstanceData
from torch import Tensor, nn
from torch.nn.functional import smooth_l1_loss

from mmped.errors import InputError
from mmped.models.parts.base import Branch, Host, joined, part_boxes
from mmped.ops.body_parts import sides
from mmped.ops.crowding import crowd_density


class RegressionBranch(Branch):
    """Adaptive NMS's subnet (Liu et al., 2019), trained by smooth-L1 on the positives.

    A 1×1 convolution reduces the features, the head's outputs join them, a 3×3 layer follows, and
    a 5×5 one predicts. On an RoI, that last kernel covers the whole RoI.
    """

    def __init__(
        self,
        host: Host,
        reduced_channels: int = 128,
        hidden_channels: int = 256,
        beta: float = 1 / 9,
        loss_weight: float = 1.0,
    ) -> None:
        super().__init__()
        self.beta = beta
        self.loss_weight = loss_weight
        self.reduce = nn.Conv2d(host.channels, reduced_channels, 1)
        self.hidden = nn.Conv2d(reduced_channels + host.output_channels, hidden_channels, 3, 1, 1)
        kernel, padding = (host.roi_size, 0) if host.roi_size else ((5, 5), 2)
        self.output = nn.Conv2d(hidden_channels, host.anchors * self.channels, kernel, 1, padding)

    def init_weights(self) -> None:
        kaiming_init(self.reduce, mode='fan_in')
        kaiming_init(self.hidden, mode='fan_in')
        normal_init(self.output, std=0.001)

    def forward(self, features: Tensor, outputs: Tensor) -> Tensor:
        both = torch.cat([self.reduce(features), outputs], 1)
        return self.output(self.hidden(both).relu())

    def targets(self, positives: InstanceData, people: InstanceData) -> Tensor:
        """(positives, channels), NaN where there is nothing to learn."""
        raise NotImplementedError

    def loss(self, positives: InstanceList, people: InstanceList) -> Tensor:
        predicted = joined(positives, self.field)
        targets = torch.cat(list(map(self.targets, positives, people)))
        return self.loss_weight * regression_loss(predicted, targets, self.beta)


def regression_loss(predicted: Tensor, targets: Tensor, beta: float) -> Tensor:
    """Smooth-L1, summed over channels and averaged over the rows whose target is finite."""
    known = targets.isfinite().all(1, keepdim=True)
    errors = smooth_l1_loss(predicted, targets.where(known, 0), reduction='none', beta=beta)
    return (errors * known).sum() / known.sum().clamp(min=1)


@MODELS.register_module()
class DensityBranch(RegressionBranch):
    """Predicts ``density``: the person's largest IoU with anybody else."""

    field = 'density'
    channels = 1
    # At 1, a box would not even suppress its own copies.
    MAX_DENSITY = 0.9

    def targets(self, positives: InstanceData, people: InstanceData) -> Tensor:
        return crowd_density(people.bboxes)[positives.person, None]

    def decode(self, raw: Tensor, found: InstanceData) -> Tensor:
        return raw[:, 0].clamp(0, self.MAX_DENSITY)


@MODELS.register_module()
class PartBoxBranch(RegressionBranch):
    """Predicts ``visible_bboxes`` or ``head_bboxes``, as shifts of the full box's sides.

    It gives any head the visible boxes that R2NMS needs, without the paired-box model.
    """

    channels = 4

    def __init__(self, host: Host, part: str = 'visible', **options: float) -> None:
        if part not in ('visible', 'head'):
            raise InputError(f"PartBoxBranch: part is 'visible' or 'head', not {part!r}")
        super().__init__(host, **options)  # type: ignore[arg-type]
        self.part = part
        self.field = f'{part}_bboxes'

    def targets(self, positives: InstanceData, people: InstanceData) -> Tensor:
        shifts = (part_boxes(people, self.part) - people.bboxes) / sides(people.bboxes)
        return shifts[positives.person]

    def decode(self, raw: Tensor, found: InstanceData) -> Tensor:
        first, second = (found.bboxes + raw * sides(found.bboxes)).chunk(2, 1)
        return torch.cat([first.minimum(second), first.maximum(second)], 1)
