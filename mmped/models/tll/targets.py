"""TLL's target maps, for a whole batch at once. Boxes are in cells."""

from typing import NamedTuple

import torch
from torch import Tensor

from mmped.models.task_modules.cells import BatchBoxes, cells_inside, draw_max, valid_cells

SPREAD = 0.04  # of a person's height: the vertices' sigma, and half the link's width


class TLLTargets(NamedTuple):
    top: Tensor  # (B, 1, H, W)
    bottom: Tensor  # (B, 1, H, W)
    link: Tensor  # (B, 2, H, W) x and y of the direction from top to bottom
    valid: Tensor  # (B, 1, H, W) false in ignore regions


def tll_targets(batch: BatchBoxes, plane: tuple[int, int, int]) -> TLLTargets:
    """Draw on maps of (B, H, W) cells."""
    people = batch.take(batch.labels >= 0)
    x1, y1, x2, y2 = people.boxes.unbind(1)
    middle, spread = (x1 + x2) / 2, (SPREAD * (y2 - y1)).clamp(min=1)

    def vertices(row: Tensor) -> Tensor:
        # Cell (x, y) has its centre at (x + 0.5, y + 0.5).
        points, reach = torch.stack([middle, row], 1) - 0.5, 3 * spread[:, None]
        owner, y, x = cells_inside((points - reach).ceil(), (points + reach).ceil(), *plane[1:])
        distance = (torch.stack([x, y], 1) - points[owner]).square().sum(1)
        gaussian = torch.exp(-distance / (2 * spread[owner] ** 2))
        return draw_max(plane, (people.images[owner], y, x), gaussian)[:, None]

    # A line taken from a box is upright, so overlapping links average to the same direction.
    band = (torch.stack([middle - spread, y1, middle + spread, y2], 1) - 0.5).ceil()
    owner, y, x = cells_inside(band[:, :2], band[:, 2:], *plane[1:])
    link = y1.new_zeros(plane[0], 2, *plane[1:])
    link[people.images[owner], 1, y, x] = 1

    top, bottom = vertices(y1), vertices(y2)
    return TLLTargets(top, bottom, link, valid_cells(batch, plane) | (top + bottom > 0.1))
