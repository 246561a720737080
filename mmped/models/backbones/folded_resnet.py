"""MMDetection's ResNet with the same weights and outputs, in fewer passes over memory."""

from typing import Any

import torch
import torch.nn.functional as F
from mmdet.models.backbones.resnet import BasicBlock, Bottleneck, ResNet
from mmdet.registry import MODELS
from torch import Tensor, nn
from torch.nn.modules.batchnorm import _BatchNorm

from mmped.ops.linear import convolve


def can_fold(norm: Any) -> bool:
    fixed = isinstance(norm, _BatchNorm) and not norm.training and norm.track_running_stats
    return fixed and norm.affine


def fold(conv: nn.Conv2d, norm: Any) -> tuple[Tensor, Tensor]:
    """The weight and bias of the one convolution that equals ``norm(conv(x))``."""
    scale = norm.weight * (norm.running_var + norm.eps).rsqrt()
    mean = norm.running_mean if conv.bias is None else norm.running_mean - conv.bias
    return conv.weight * scale[:, None, None, None], norm.bias - mean * scale


def conv_norm(x: Tensor, conv: Any, norm: Any) -> Tensor:
    """``norm(conv(x))``, as one convolution where the norm uses fixed statistics.

    Folding happens at every call and is differentiable, so it serves training too, and no folded
    copy can go stale.
    """
    if x.shape[1] < 16 and conv.kernel_size == (1, 1) and conv.stride == (2, 2):
        # On so few channels, oneDNN's strided backward pass writes out of bounds.
        return norm(F.conv2d(x[:, :, ::2, ::2], conv.weight, conv.bias))
    if not (type(conv) is nn.Conv2d and can_fold(norm)):
        return norm(conv(x))
    if x.numel() // conv.in_channels * conv.out_channels < conv.weight.numel():
        return norm(convolve(x, conv, conv.weight, conv.bias))  # a map is smaller than the weights
    return convolve(x, conv, *fold(conv, norm))


def _residual_block(x: Tensor, block: BasicBlock | Bottleneck) -> Tensor:
    out = conv_norm(x, block.conv1, block.norm1).relu_()
    out = conv_norm(out, block.conv2, block.norm2)
    if isinstance(block, Bottleneck):
        out = conv_norm(out.relu_(), block.conv3, block.norm3)
    if block.downsample is not None:
        *pooling, conv, norm = block.downsample
        for layer in pooling:
            x = layer(x)
        x = conv_norm(x, conv, norm)
    return out.add_(x).relu_()


@MODELS.register_module()
class FoldedResNet(ResNet):
    """A drop-in ``ResNet`` that folds batch norm into its convolutions and runs channels-last.

    The outputs have the memory layout of the input. A detector whose neck and head can take
    channels-last maps asks for them by passing such images. The others never see one, which
    matters because mmcv's RoIAlign silently misreads them on a CPU.
    """

    def forward(self, x: Tensor) -> tuple[Tensor, ...]:
        if self.dcn or self.plugins or self.conv_cfg or self.with_cp:
            # Such blocks run in their own way, and compiled ops refuse channels-last.
            return super().forward(x.contiguous())
        layout = torch.contiguous_format if x.is_contiguous() else torch.channels_last
        x = x.contiguous(memory_format=torch.channels_last)
        if self.deep_stem:
            x = self.maxpool(self.stem(x))
        else:
            # ReLU commutes with the maximum, and after it has a quarter of the pixels.
            x = self.maxpool(conv_norm(x, self.conv1, self.norm1)).relu_()
        outputs = []
        for stage, name in enumerate(self.res_layers):
            for block in getattr(self, name):
                x = _residual_block(x, block)
            if stage in self.out_indices:
                outputs.append(x.contiguous(memory_format=layout))
        return tuple(outputs)
