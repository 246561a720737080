"""Multi-scale deformable attention: as a gather, and through mmcv's CUDA kernel.

B counts images, Q queries, L levels and P points a level.
"""

from collections.abc import Sequence

import torch
from mmcv.ops.multi_scale_deform_attn import MultiScaleDeformableAttnFunction
from torch import Tensor

from mmped.ops.gather import RowTable
from mmped.ops.sizes import size_table


def deformable_attention(
    values: Tensor,
    shapes: Sequence[tuple[int, int]],
    origins: Tensor,
    steps: Tensor,
    offsets: Tensor,
    logits: Tensor,
) -> Tensor:
    """Softmax-weighted bilinear samples at ``origins + offsets * steps``; zero outside a level.

    Args:
        values: (B, pixels, heads, C), the levels flattened one after the other.
        shapes: each level's height and width.
        origins: (B, Q, L, 2) x and y as fractions of a level.
        steps: the length of a unit offset, likewise.
        offsets: (B, Q, heads, L, P, 2).
        logits: (B, Q, heads, L * P).

    Returns:
        (B, Q, heads * C).
    """
    images, pixels, _, channels = values.shape
    points = offsets.shape[4]
    sizes = size_table(shapes, values, torch.int32).repeat_interleave(points, 0)
    heights, widths = sizes.t().contiguous()
    areas = (heights * widths)[::points]
    first_rows = (areas.cumsum(0) - areas).repeat_interleave(points)
    first_rows = first_rows + pixels * torch.arange(images, device=values.device)[:, None]
    first_rows = first_rows.int()[:, None, None]

    # From here on x and y are apart and in pixels, and points fill the last axis, to vectorise.
    x_origins, y_origins = _to_pixels(origins, widths, heights)
    x_origins, y_origins = x_origins - 0.5, y_origins - 0.5
    x_steps, y_steps = _to_pixels(steps, widths, heights)

    outputs = []
    # One head at a time, the intermediates stay in the processor's cache.
    for table, head_offsets, head_logits in zip(
        values.unbind(2), offsets.unbind(2), logits.unbind(2), strict=True
    ):
        x_offsets, y_offsets = head_offsets.float().flatten(2, 3).unbind(3)
        x, x_weights = _axis_taps(x_origins + x_offsets.contiguous() * x_steps, widths)
        y, y_weights = _axis_taps(y_origins + y_offsets.contiguous() * y_steps, heights)
        y_weights = y_weights * head_logits.float().softmax(2)[:, :, None]
        index = (first_rows + y * widths)[:, :, :, None] + x[:, :, None]
        weights = y_weights[:, :, :, None] * x_weights[:, :, None]
        taps = 4 * len(widths)
        # The weights take the table's type, and the offsets learn through them.
        table = table.reshape(-1, channels).float().contiguous()
        sums = RowTable(table).weighted_sums(index.view(-1, taps), weights.view(-1, taps))
        outputs.append(sums.view(images, -1, channels).to(values.dtype))
    return torch.cat(outputs, 2)


def kernel_attention(
    values: Tensor,
    shapes: Sequence[tuple[int, int]],
    origins: Tensor,
    steps: Tensor,
    offsets: Tensor,
    logits: Tensor,
) -> Tensor:
    """The same as ``deformable_attention``, on CUDA."""
    sizes = values.new_tensor(shapes, dtype=torch.int64)
    areas = sizes.prod(1)
    locations = origins[:, :, None, :, None] + offsets.float() * steps[:, :, None, :, None]
    weights = logits.float().softmax(3).view(offsets.shape[:5])
    # The kernel rounds locations to the type of the values, and its step must divide B.
    return MultiScaleDeformableAttnFunction.apply(
        values.float(), sizes, areas.cumsum(0) - areas, locations.contiguous(), weights, len(values)
    )


def _to_pixels(fractions: Tensor, widths: Tensor, heights: Tensor) -> tuple[Tensor, Tensor]:
    """(B, Q, L, 2) fractions of each level as x and y, both (B, Q, L * P), in its pixels."""
    points = len(widths) // fractions.shape[2]
    x, y = fractions.float().repeat_interleave(points, 2).unbind(3)
    return x * widths, y * heights


def _axis_taps(position: Tensor, size: Tensor) -> tuple[Tensor, Tensor]:
    """The (B, Q, 2, points) pixels on both sides of (B, Q, points) positions, and their weights."""
    low = position.detach().floor()
    high_weight = position - low
    pixels = torch.stack([low, low + 1], 2)
    inside = torch.minimum(pixels.nan_to_num().clamp_(min=0), size - 1.0)
    weights = torch.stack([1 - high_weight, high_weight], 2)
    return inside.int(), weights * pixels.eq_(inside)
