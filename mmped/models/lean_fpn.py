"""MMDetection's FPN with the same weights and outputs, without its largest temporary maps."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from mmdet.models.necks import FPN
from mmdet.registry import MODELS
from torch import Tensor, nn

from mmped.ops.linear import convolve


def _add_upsampled(fine: Tensor, coarse: Tensor) -> None:
    height, width = coarse.shape[2:]
    if fine.shape[2:] == (2 * height, 2 * width):
        fine.unflatten(3, (width, 2)).unflatten(2, (height, 2)).add_(coarse[:, :, :, None, :, None])
    else:
        fine.add_(F.interpolate(coarse, fine.shape[2:]))


@MODELS.register_module()
class LeanFPN(FPN):
    """A drop-in ``FPN`` that adds its top-down path in place, where its options allow."""

    def forward(self, inputs: Sequence[Tensor]) -> tuple[Tensor, ...]:
        first = self.lateral_convs[0]
        plain = type(first.conv) is nn.Conv2d and not (first.with_norm or first.with_activation)
        nearest = self.upsample_cfg == dict(mode='nearest')
        if not (plain and nearest) or self.add_extra_convs or torch.jit.is_tracing():
            return super().forward(inputs)

        outputs: list[Tensor] = []
        coarser = None
        for level in reversed(range(len(self.lateral_convs))):
            conv = self.lateral_convs[level].conv
            lateral = convolve(inputs[self.start_level + level], conv, conv.weight, conv.bias)
            if coarser is not None:
                _add_upsampled(lateral, coarser)
            outputs.insert(0, self.fpn_convs[level](lateral))
            coarser = lateral
        while len(outputs) < self.num_outs:
            outputs.append(F.max_pool2d(outputs[-1], 1, stride=2))
        return tuple(outputs)
