"""RoIAlign over a feature pyramid as one gather, with no loop over levels.

R counts RoIs and C channels. A RoI is ``(image, x1, y1, x2, y2)`` in input pixels.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from mmped.ops.gather import RowTable
from mmped.ops.sizes import size_table


class PyramidTable:
    """A pyramid with one row per pixel of every level and image, ready to be pooled many times.

    Maps may have any floating type and memory layout. Coordinates stay in float32.
    """

    def __init__(self, maps: Sequence[Tensor], strides: Sequence[float]) -> None:
        rows = [level.permute(0, 2, 3, 1).flatten(0, 2) for level in maps]
        self.table = RowTable(torch.cat(rows))
        layout, first_row = [], 0
        for level, level_rows in zip(maps, rows, strict=True):
            layout.append((first_row, *level.shape[2:]))
            first_row = first_row + level_rows.shape[0]
        self.layout = size_table(layout, maps[0], torch.int32)
        self.strides = maps[0].new_tensor(strides, dtype=torch.float32)

    def roi_align(
        self,
        rois: Tensor,
        levels: Tensor,
        output_size: tuple[int, int],
        sampling_ratio: int,
        aligned: bool = True,
    ) -> Tensor:
        """(R, height, width, C) average-pooled features, each RoI from its own level.

        A ``sampling_ratio`` of 0 takes as many samples as a bin has pixels, as mmcv does.
        """
        rois = rois.detach().float()
        first_row, height, width = self.layout[levels].unbind(1)
        first_row = first_row + rois[:, 0].int() * height * width
        corners = rois[:, 1:] / self.strides[levels, None] - (0.5 if aligned else 0)
        extents = corners[:, 2:] - corners[:, :2]
        if not aligned:
            extents = extents.clamp(min=1)

        rows, columns = output_size
        y, y_weights = _axis_taps(corners[:, 1], extents[:, 1], height, rows, sampling_ratio)
        x, x_weights = _axis_taps(corners[:, 0], extents[:, 0], width, columns, sampling_ratio)
        y = first_row[:, None, None] + y * width[:, None, None]
        index = y[:, :, None, :, None] + x[:, None, :, None, :]
        weights = y_weights[:, :, None, :, None] * x_weights[:, None, :, None, :]
        taps = y.shape[2] * x.shape[2]
        pooled = self.table.weighted_sums(index.view(-1, taps), weights.view(-1, taps))
        return pooled.view(rois.shape[0], rows, columns, pooled.shape[1])


def _axis_taps(
    start: Tensor, extent: Tensor, size: Tensor, bins: int, sampling_ratio: int
) -> tuple[Tensor, Tensor]:
    """Pixels and weights, both (R, bins, taps), whose sum averages each bin along one axis."""
    start, size = start[:, None, None], size[:, None, None]
    bin_extent = extent[:, None, None] / bins
    if sampling_ratio > 0:
        counts, most = torch.full_like(bin_extent, sampling_ratio), sampling_ratio
    else:
        counts = bin_extent.ceil()
        most = max(int(counts.max()), 1) if len(counts) else 1

    sample = torch.arange(most, device=start.device)
    bin_index = torch.arange(bins, device=start.device)[:, None]
    position = start + (bin_index + (sample + 0.5) / counts.clamp(min=1)) * bin_extent
    # Samples up to a pixel outside the map read its edge; those further out read zero.
    counted = (position >= -1) & (position <= size) & (sample < counts)
    position = torch.minimum(position.nan_to_num().clamp(min=0), size - 1)

    low = position.int()
    high = torch.minimum(low + 1, size - 1)
    share = counted / counts.clamp(min=1)
    high_weight = (position - low) * share
    return torch.cat([low, high], 2), torch.cat([share - high_weight, high_weight], 2)
