"""A 3×3 convolution in a quarter of the multiplications: F(4×4, 3×3) of Lavin and Gray, 2016.

Each 6×6 tile of the input is transformed, multiplied by the transformed kernel, and transformed
back into 4×4 outputs. The error is about 1e-5 of the largest output, so it needs float32.
"""

import torch
import torch.nn.functional as F
from torch import Tensor

TILE, STEP = 6, 4
# So many tiles are transformed at once, which keeps them in the cache.
BAND = 512


def _on_both_axes(*rows: tuple[float, ...]) -> Tensor:
    matrix = torch.tensor(rows, dtype=torch.float32)
    return torch.kron(matrix, matrix)


# The paper's Bᵀ, G and Aᵀ.
OF_INPUT = _on_both_axes(
    (4, 0, -5, 0, 1, 0),
    (0, -4, -4, 1, 1, 0),
    (0, 4, -4, -1, 1, 0),
    (0, -2, -1, 2, 1, 0),
    (0, 2, -1, -2, 1, 0),
    (0, 4, 0, -5, 0, 1),
)
OF_KERNEL = _on_both_axes(
    (1 / 4, 0, 0),
    (-1 / 6, -1 / 6, -1 / 6),
    (-1 / 6, 1 / 6, -1 / 6),
    (1 / 24, 1 / 12, 1 / 6),
    (1 / 24, -1 / 12, 1 / 6),
    (0, 0, 1),
)
OF_OUTPUT = _on_both_axes(
    (1, 1, 1, 1, 1, 0),
    (0, 1, -1, 2, -2, 0),
    (0, 1, 1, 4, 4, 0),
    (0, 1, -1, 8, -8, 1),
)


def winograd_kernel(weight: Tensor) -> Tensor:
    """(36, in, out) from a convolution's (out, in, 3, 3)."""
    taps = weight.flatten(2).permute(2, 1, 0)
    return (OF_KERNEL @ taps.flatten(1)).view(-1, *taps.shape[1:])


def winograd_conv(x: Tensor, kernel: Tensor, bias: Tensor | None) -> Tensor:
    """As ``conv2d`` with a padding of 1, on a CPU and without gradients. It gives channels-last."""
    images, channels, height, width = x.shape
    padded = F.pad(x.permute(0, 2, 3, 1), (0, 0, 1, 1 + -width % STEP, 1, 1 + -height % STEP))
    tiles = padded.unfold(1, TILE, STEP).unfold(2, TILE, STEP)
    columns = tiles.shape[2]
    rows = max(BAND // columns, 1)
    result = x.new_empty(images, height, width, kernel.shape[2])
    for own_tiles, own_result in zip(tiles, result, strict=True):
        for band, target in zip(own_tiles.split(rows), own_result.split(STEP * rows), strict=True):
            transformed = OF_INPUT @ band.permute(3, 4, 0, 1, 2).reshape(TILE**2, -1)
            products = transformed.view(TILE**2, -1, channels) @ kernel
            if bias is not None:
                products[TILE + 1] += bias  # the one product that every output takes once
            outputs = (OF_OUTPUT @ products.flatten(1)).view(STEP, STEP, len(band), columns, -1)
            pixels = outputs.permute(2, 0, 3, 1, 4).reshape(STEP * len(band), STEP * columns, -1)
            target.copy_(pixels[: len(target), :width])
    return result.permute(0, 3, 1, 2)
