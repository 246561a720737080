"""The inference optimisations, for any detector."""

from typing import Any

import torch
from mmcv.cnn import Conv2d, ConvModule, Linear
from mmcv.cnn.bricks.transformer import MultiheadAttention
from mmdet.models.backbones import ResNet
from torch import nn

from mmped.deploy.fused import FusedAttention, FusedConv, FusedLinear, FusedResNet
from mmped.models.backbones.folded_resnet import FoldedResNet, can_fold
from mmped.models.progressive import layers

# Exact types: a subclass may compute anything.
CONVS = (nn.Conv2d, Conv2d)
LINEARS = (nn.Linear, Linear, layers.Linear)
RESNETS = (ResNet, FoldedResNet)
# Narrower layers predict boxes and scores. They cost little, and keep their precision.
LEAST_WIDTH = 32


def optimise(model: nn.Module, dtype: torch.dtype = torch.float32) -> nn.Module:
    """Put fused layers into a model, for good: it can no longer be trained, saved or moved.

    Backbones, wide convolutions and large linear layers then compute in ``dtype``.
    """
    model.eval().requires_grad_(False)
    _fuse_children(model, dtype)
    return model


def _fuse_children(parent: Any, dtype: torch.dtype) -> None:
    if type(parent) is MultiheadAttention and _is_plain_attention(parent.attn):
        parent.attn = FusedAttention(parent.attn, dtype)
        return
    for name, child in list(parent.named_children()):
        if fused := _fused(child, dtype):
            setattr(parent, name, fused)
        elif not isinstance(child, ResNet):  # which reads the weights of its layers
            _fuse_children(child, dtype)


def _fused(module: Any, dtype: torch.dtype) -> nn.Module | None:
    """What takes the module's place, if anything."""
    if type(module) in RESNETS and _is_plain_resnet(module):
        return FusedResNet(module, dtype)
    if type(module) is ConvModule:
        _fuse_conv_module(module, dtype)
    elif type(module) is nn.Sequential:
        _fuse_sequence(module, dtype)
    elif _is_wide_conv(module):
        return FusedConv(module, dtype)
    elif _is_wide_linear(module):
        return FusedLinear(module.weight, module.bias, dtype)
    return None


def _fuse_conv_module(module: ConvModule, dtype: torch.dtype) -> None:
    if not _is_wide_conv(module.conv) or module.order != ('conv', 'norm', 'act'):
        return
    norm = module.norm if can_fold(module.norm) else None
    module.with_norm = module.with_norm and norm is None
    relu = not module.with_norm and type(getattr(module, 'activate', None)) is nn.ReLU
    module.with_activation = module.with_activation and not relu
    module.conv = FusedConv(module.conv, dtype, norm, relu)


def _fuse_sequence(sequence: Any, dtype: torch.dtype) -> None:
    for index in range(len(sequence) - 1):
        layer, following = sequence[index], sequence[index + 1]
        if type(following) is nn.ReLU and _is_wide_conv(layer):
            sequence[index] = FusedConv(layer, dtype, relu=True)
        elif type(following) is nn.ReLU and _is_wide_linear(layer):
            sequence[index] = FusedLinear(layer.weight, layer.bias, dtype, relu=True)
        else:
            continue
        sequence[index + 1] = nn.Identity()


def _is_wide_conv(module: Any) -> bool:
    plain = type(module) in CONVS and module.padding_mode == 'zeros'
    return plain and module.out_channels >= LEAST_WIDTH and not isinstance(module.padding, str)


def _is_wide_linear(module: Any) -> bool:
    return type(module) in LINEARS and module.out_features >= LEAST_WIDTH


def _is_plain_resnet(resnet: ResNet) -> bool:
    special = resnet.dcn or resnet.plugins or resnet.conv_cfg or resnet.deep_stem
    return not special and can_fold(resnet.norm1)


def _is_plain_attention(attention: nn.MultiheadAttention) -> bool:
    joined = attention.in_proj_weight is not None and attention.in_proj_bias is not None
    return joined and attention.bias_k is None and not attention.add_zero_attn
