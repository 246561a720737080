"""CSP's target maps: B images, C classes, H × W cells."""

from typing import NamedTuple

import torch
from torch import Tensor

from mmped.models.task_modules.cells import BatchBoxes, cells_inside, draw_max, valid_cells

SCALE_RADIUS = 2  # scale is supervised on the 5 × 5 cells around a centre


class CSPTargets(NamedTuple):
    positive: Tensor  # (B, C, H, W) whether a person's centre is in the cell
    gaussian: Tensor  # (B, C, H, W) how near a centre the cell is, from 0 to 1
    valid: Tensor  # (B, 1, H, W) false in ignore regions
    scale: Tensor  # (B, 2, H, W) log height and log width, in cells
    scale_mask: Tensor  # (B, 1, H, W)
    offset: Tensor  # (B, 2, H, W) y and x of the centre, from the middle of the cell
    offset_mask: Tensor  # (B, 1, H, W)
    person: Tensor  # (B, H, W) whose scale the cell learns, where it learns one


def _gaussian(position: Tensor, length: Tensor) -> Tensor:
    sigma = 0.3 * ((length - 1) / 2 - 1) + 0.8
    return torch.exp(-((position - length // 2) ** 2) / (2 * sigma**2))


def _look_up(values: Tensor, owners: Tensor) -> Tensor:
    """Each cell's owner's value. Owners count from 1, and 0 is nobody."""
    return torch.cat([values.new_zeros(1, *values.shape[1:]), values])[owners]


def csp_targets(batch: BatchBoxes, shape: tuple[int, ...], offset_radius: int = 0) -> CSPTargets:
    """Draw the targets on maps of ``shape`` (B, C, H, W). Later people cover earlier ones."""
    count, _, height, width = shape
    plane = (count, height, width)
    low, high = batch.boxes.chunk(2, 1)
    # No cell can stand for a person whose centre is off the map.
    on_map = (low + high >= 0) & (low + high < 2 * low.new_tensor([width, height])) & (high > low)
    batch = batch._replace(labels=batch.labels.where(on_map.all(1), -1))
    boxes, labels, images, person = batch.take(batch.labels >= 0)

    low, high = boxes[:, :2].ceil(), boxes[:, 2:].floor()
    owner, y, x = cells_inside(low, high, height, width)
    nearness = _gaussian(torch.stack([x, y], 1) - low[owner], (high - low)[owner]).prod(1)
    gaussian = draw_max(shape, (images[owner], labels[owner], y, x), nearness)

    centres, sizes = (boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2]
    cells = centres.long()
    positive = torch.zeros(shape, dtype=torch.bool, device=boxes.device)
    positive[images, labels, cells[:, 1], cells[:, 0]] = True

    def last_owner(radius: int) -> Tensor:
        owner, y, x = cells_inside(cells - radius, cells + radius + 1, height, width)
        return draw_max(plane, (images[owner], y, x), owner + 1)

    scale_owner, offset_owner = last_owner(SCALE_RADIUS), last_owner(offset_radius)
    axes = [torch.arange(length, device=boxes.device) + 0.5 for length in (height, width)]
    middles = torch.stack(torch.meshgrid(*axes, indexing='ij'))
    offset = _look_up(centres.flip(1), offset_owner).permute(0, 3, 1, 2) - middles
    offset_mask = offset_owner[:, None] > 0
    return CSPTargets(
        positive=positive,
        gaussian=gaussian,
        valid=valid_cells(batch, plane) | positive.any(1, keepdim=True),
        scale=_look_up(sizes.log().flip(1), scale_owner).permute(0, 3, 1, 2),
        scale_mask=scale_owner[:, None] > 0,
        offset=offset * offset_mask,
        offset_mask=offset_mask,
        person=_look_up(person, scale_owner),
    )
