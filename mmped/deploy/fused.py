"""Layers for inference only, which do in one pass over memory what stock layers do in several.

Each computes in its own floating type, and returns the type and the memory layout that it was
given, so that whatever surrounds it need not know.
"""

from functools import cached_property

import torch
import torch.nn.functional as F
from mmdet.models.backbones.resnet import BasicBlock, Bottleneck, ResNet
from torch import Tensor, nn

from mmped.models.backbones.folded_resnet import fold
from mmped.ops.bfloat16 import cpu_has_bfloat16
from mmped.ops.linear import SMALL_PRODUCT
from mmped.ops.winograd import winograd_conv, winograd_kernel

# With fewer, Winograd's transforms cost more than they save.
WINOGRAD_CHANNELS, WINOGRAD_PIXELS = 256, 16 * 16


def _has_onednn(weight: Tensor) -> bool:
    if weight.device.type != 'cpu' or not torch.backends.mkldnn.is_available():
        return False
    return weight.dtype == torch.float32 or cpu_has_bfloat16()


def _suits_winograd(conv: nn.Conv2d, dtype: torch.dtype) -> bool:
    """Not with AVX-512, where on AMD processors its products run at half of oneDNN's speed."""
    shape = conv.kernel_size, conv.padding, conv.stride, conv.dilation, conv.groups
    return (
        shape == ((3, 3), (1, 1), (1, 1), (1, 1), 1)
        and min(conv.in_channels, conv.out_channels) >= WINOGRAD_CHANNELS
        and (conv.weight.device.type, dtype) == ('cpu', torch.float32)
        and torch.backends.cpu.get_cpu_capability() == 'AVX2'
    )


def _laid_out_like(x: Tensor, model: Tensor) -> Tensor:
    layout = torch.contiguous_format if model.is_contiguous() else torch.channels_last
    return x.to(model.dtype).contiguous(memory_format=layout)


class FusedConv(nn.Module):
    """A convolution with its batch norm, a residual and a ReLU.

    On a CPU it calls the oneDNN kernels that ``torch.compile`` would, with nothing to compile,
    and keeps its weights in the order in which they read them.
    """

    def __init__(
        self, conv: nn.Conv2d, dtype: torch.dtype, norm: nn.Module | None = None, relu: bool = False
    ) -> None:
        super().__init__()
        weight, bias = (conv.weight, conv.bias) if norm is None else fold(conv, norm)
        self.weight = weight.detach().to(dtype)
        self.bias = None if bias is None else bias.detach().to(dtype)
        self.geometry = (conv.padding, conv.stride, conv.dilation, conv.groups)
        self.relu = relu
        self.onednn = _has_onednn(self.weight)
        self.winograd = _suits_winograd(conv, dtype)
        self._packed: Tensor | None = None

    def forward(self, x: Tensor) -> Tensor:
        inputs = x.to(self.weight.dtype).contiguous(memory_format=torch.channels_last)
        return _laid_out_like(self.run(inputs), x)

    def run(self, x: Tensor, residual: Tensor | None = None) -> Tensor:
        """On channels-last maps of its own type. The result overwrites ``residual``."""
        if self.winograd and x.shape[2] * x.shape[3] >= WINOGRAD_PIXELS:
            x = winograd_conv(x, self._kernel, self.bias)
        elif self.onednn and x.numel():
            return self._run_onednn(x, residual)
        else:
            padding, stride, dilation, groups = self.geometry
            x = F.conv2d(x, self.weight, self.bias, stride, padding, dilation, groups)
        x = x if residual is None else residual.add_(x)
        return x.relu_() if self.relu else x

    @cached_property
    def _kernel(self) -> Tensor:
        return winograd_kernel(self.weight)

    def _run_onednn(self, x: Tensor, residual: Tensor | None) -> Tensor:
        arguments = (x, self._weight_for(x.shape), self.bias, *self.geometry)
        activation: tuple = ('relu' if self.relu else 'none', [], '')
        if residual is None:
            return torch.ops.mkldnn._convolution_pointwise(*arguments, *activation)
        add_to = torch.ops.mkldnn._convolution_pointwise_.binary
        return add_to(residual, *arguments, 'add', 1.0, *activation)

    def _weight_for(self, shape: torch.Size) -> Tensor:
        # The best order depends on the input's shape. Any order gives the right result, so one
        # that suits the first shape serves them all.
        if self._packed is None:
            reorder = torch.ops.mkldnn._reorder_convolution_weight
            self._packed = reorder(self.weight, *self.geometry, list(shape))
        return self._packed


class FusedLinear(nn.Module):
    """A linear layer and a ReLU, as a 1×1 convolution (see ``mmped.ops.linear`` for why)."""

    def __init__(self, weight: Tensor, bias: Tensor | None, dtype: torch.dtype, relu: bool = False):
        super().__init__()
        self.weight, self.bias = weight, bias
        conv = nn.Conv2d(1, 1, 1, device='meta')
        conv.weight = nn.Parameter(weight[:, :, None, None])
        conv.bias = None if bias is None else nn.Parameter(bias)
        self.conv = FusedConv(conv, dtype, relu=relu)

    def forward(self, x: Tensor) -> Tensor:
        if x.numel() * len(self.weight) < SMALL_PRODUCT:
            x = F.linear(x, self.weight, self.bias)
            return x.relu_() if self.conv.relu else x
        image = x.to(self.conv.weight.dtype).reshape(1, -1, 1, x.shape[-1]).contiguous()
        product = self.conv.run(image.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
        return product.reshape(*x.shape[:-1], -1).to(x.dtype)


class FusedAttention(nn.Module):
    """``nn.MultiheadAttention`` as mmcv calls it, without the weights that mmcv throws away."""

    def __init__(self, attention: nn.MultiheadAttention, dtype: torch.dtype) -> None:
        super().__init__()
        self.stock = attention
        weights, biases = attention.in_proj_weight.chunk(3), attention.in_proj_bias.chunk(3)
        self.projections = nn.ModuleList(
            FusedLinear(weight, bias, dtype) for weight, bias in zip(weights, biases, strict=True)
        )
        self.output = FusedLinear(attention.out_proj.weight, attention.out_proj.bias, dtype)

    def forward(
        self, query: Tensor, key: Tensor, value: Tensor, **masks: Tensor | None
    ) -> tuple[Tensor, None]:
        """All are (length, B, C)."""
        if any(mask is not None for mask in masks.values()):
            return self.stock(query, key, value, need_weights=False, **masks)
        heads = [
            project(x).unflatten(2, (self.stock.num_heads, -1)).permute(1, 2, 0, 3)
            for project, x in zip(self.projections, (query, key, value), strict=True)
        ]
        attended = F.scaled_dot_product_attention(*heads)
        return self.output(attended.permute(2, 0, 1, 3).flatten(2)), None


class _FusedBlock(nn.Module):
    def __init__(self, block: BasicBlock | Bottleneck, dtype: torch.dtype) -> None:
        super().__init__()
        layers = [(block.conv1, block.norm1), (block.conv2, block.norm2)]
        if isinstance(block, Bottleneck):
            layers.append((block.conv3, block.norm3))
        *first, self.last = [FusedConv(conv, dtype, norm, relu=True) for conv, norm in layers]
        self.first = nn.Sequential(*first)
        self.shortcut: nn.Module = nn.Identity()
        if block.downsample is not None:
            *pooling, conv, norm = block.downsample
            self.shortcut = nn.Sequential(*pooling, FusedConv(conv, dtype, norm))

    def forward(self, x: Tensor) -> Tensor:
        # Only a stage's first block reads a map that is also an output, and it has a shortcut.
        return self.last.run(self.first(x), residual=self.shortcut(x))


class FusedResNet(nn.Module):
    """MMDetection's ``ResNet``, where it has neither plugins nor a deep stem."""

    def __init__(self, resnet: ResNet, dtype: torch.dtype) -> None:
        super().__init__()
        self.dtype = dtype
        self.stem = FusedConv(resnet.conv1, dtype, resnet.norm1, relu=True)
        self.maxpool = resnet.maxpool
        self.stages = nn.ModuleList(
            nn.Sequential(*(_FusedBlock(block, dtype) for block in getattr(resnet, name)))
            for name in resnet.res_layers
        )
        self.out_indices = resnet.out_indices

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        x = self.maxpool(self.stem(images.to(self.dtype, memory_format=torch.channels_last)))
        outputs = []
        for index, stage in enumerate(self.stages):
            x = stage(x)
            if index in self.out_indices:
                outputs.append(_laid_out_like(x, images))
        return tuple(outputs)
