"""Matrix products and convolutions that reach the fastest kernel PyTorch has for a CPU.

In float32, PyTorch gives matrix products, and 1×1 convolutions on one thread, to its BLAS, which
runs at half the speed of oneDNN on AMD processors. A dilated convolution always goes to oneDNN,
and dilation means nothing to a 1×1 kernel.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

# Below this many multiplications, setting oneDNN up costs more than it saves.
SMALL_PRODUCT = 2**24


def _float32_on_cpu(x: Tensor) -> bool:
    if x.device.type != 'cpu' or x.dtype != torch.float32 or torch.jit.is_tracing():
        return False
    # The name of the query for autocast changes between versions of PyTorch; its effect does not.
    probe = x.new_empty(0, 0)
    return (probe @ probe).dtype == torch.float32 and torch.backends.mkldnn.is_available()


def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """As ``torch.nn.functional.linear``."""
    if x.numel() * len(weight) < SMALL_PRODUCT or not _float32_on_cpu(x):
        return F.linear(x, weight, bias)
    image = x.reshape(1, -1, 1, x.shape[-1]).permute(0, 3, 1, 2)
    product = F.conv2d(image, weight[:, :, None, None], bias, dilation=2)
    return product.permute(0, 2, 3, 1).reshape(*x.shape[:-1], -1)


def convolve(x: Tensor, conv: nn.Conv2d, weight: Tensor, bias: Tensor | None) -> Tensor:
    """What ``conv`` would give with this weight and bias."""
    dilation = 2 if conv.kernel_size == (1, 1) and _float32_on_cpu(x) else conv.dilation
    return F.conv2d(x, weight, bias, conv.stride, conv.padding, dilation, conv.groups)
