"""CSP's target maps, built for a whole batch at once on the boxes' device.

Legend: B images, C classes, H × W cells, N boxes in the batch. Boxes are ``x1, y1, x2, y2`` in
cells, and ``images`` (N,) says which image each belongs to.
"""

from typing import NamedTuple

import torch
from torch import Tensor

SCALE_RADIUS = 2  # scale is supervised on the 5 × 5 cells around a centre


class CSPTargets(NamedTuple):
    positive: Tensor  # (B, C, H, W) whether a person's centre is in the cell
    gaussian: Tensor  # (B, C, H, W) how near a centre the cell is, from 0 to 1
    valid: Tensor  # (B, 1, H, W) false in ignore regions
    scale: Tensor  # (B, 2, H, W) log height and log width, in cells
    scale_mask: Tensor  # (B, 1, H, W)
    offset: Tensor  # (B, 2, H, W) y and x of the centre, from the middle of its cell
    offset_mask: Tensor  # (B, 1, H, W)


def cells_inside(low: Tensor, high: Tensor, height: int, width: int) -> tuple[Tensor, ...]:
    """List the map's cells in each range ``low <= (x, y) < high``, as ``(range, y, x)``.

    The list is as long as the ranges' total area, where a mask per range would need N·H·W.
    """
    limit = low.new_tensor([width, height])
    low = low.clamp(min=0).long()
    columns, rows = (torch.minimum(high, limit).long() - low).clamp(min=0).unbind(1)
    areas = columns * rows
    owner = torch.repeat_interleave(areas)
    rank = torch.arange(len(owner), device=low.device) - (areas.cumsum(0) - areas)[owner]
    columns = columns[owner]
    return owner, low[owner, 1] + rank // columns, low[owner, 0] + rank % columns


def _gaussian(position: Tensor, length: Tensor) -> Tensor:
    sigma = 0.3 * ((length - 1) / 2 - 1) + 0.8
    return torch.exp(-((position - length // 2) ** 2) / (2 * sigma**2))


def _draw_max(shape: tuple[int, ...], index: tuple[Tensor | int, ...], values: Tensor) -> Tensor:
    """A map of zeros that holds, at each index, the largest value given for it."""
    canvas = values.new_zeros(shape)
    flat = torch.as_tensor(sum(i * step for i, step in zip(index, canvas.stride(), strict=True)))
    canvas.view(-1).scatter_reduce_(0, flat, values, 'amax')
    return canvas


def _draw_last(
    values: Tensor, cells: Tensor, radius: int, images: Tensor, shape: tuple[int, int, int]
) -> tuple[Tensor, Tensor]:
    """Write (N, 2) values around their cells, later over earlier. Returns the map and its mask."""
    owner, y, x = cells_inside(cells - radius, cells + radius + 1, *shape[1:])
    last = _draw_max(shape, (images[owner], y, x), owner + 1)
    values = torch.cat([values.new_zeros(1, 2), values])
    return values[last].permute(0, 3, 1, 2), last[:, None] > 0


def csp_targets(
    boxes: Tensor,
    labels: Tensor,
    ignore: Tensor,
    images: Tensor,
    shape: tuple[int, ...],
    offset_radius: int = 0,
) -> CSPTargets:
    """Draw the targets on maps of ``shape`` (B, C, H, W). Later people cover earlier ones."""
    batch, _, height, width = shape
    plane = (batch, height, width)
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    sizes = boxes[:, 2:] - boxes[:, :2]
    # No cell can stand for a person whose centre is off the map.
    on_map = (centres >= 0) & (centres < boxes.new_tensor([width, height])) & (sizes > 0)
    ignore = ignore | ~on_map.all(1)

    regions = boxes[ignore]
    valid = torch.ones(plane, dtype=torch.bool, device=boxes.device)
    owner, y, x = cells_inside(regions[:, :2].floor(), regions[:, 2:].ceil(), height, width)
    valid[images[ignore][owner], y, x] = False

    people = (~ignore).nonzero()[:, 0]
    boxes, labels, images = boxes[people], labels[people], images[people]
    centres, sizes = centres[people], sizes[people]
    low, high = boxes[:, :2].ceil(), boxes[:, 2:].floor()
    owner, y, x = cells_inside(low, high, height, width)
    valid[images[owner], y, x] = True
    nearness = _gaussian(torch.stack([x, y], 1) - low[owner], (high - low)[owner]).prod(1)
    gaussian = _draw_max(shape, (images[owner], labels[owner], y, x), nearness)

    cells = centres.long()
    positive = torch.zeros(shape, dtype=torch.bool, device=boxes.device)
    positive[images, labels, cells[:, 1], cells[:, 0]] = True
    scale, scale_mask = _draw_last(sizes.log().flip(1), cells, SCALE_RADIUS, images, plane)
    centre, offset_mask = _draw_last(centres.flip(1), cells, offset_radius, images, plane)
    axes = [torch.arange(length, device=boxes.device) + 0.5 for length in (height, width)]
    offset = (centre - torch.stack(torch.meshgrid(*axes, indexing='ij'))) * offset_mask
    valid = valid[:, None] | positive.any(1, keepdim=True)
    return CSPTargets(positive, gaussian, valid, scale, scale_mask, offset, offset_mask)
