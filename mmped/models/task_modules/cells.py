"""Drawing boxes on maps, for a whole batch at once and on the boxes' device.

Legend: B images, H × W cells, N boxes in the batch. Boxes are ``x1, y1, x2, y2`` in cells.
"""

from typing import NamedTuple

import torch
from mmdet.utils import InstanceList, OptInstanceList
from torch import Tensor


class BatchBoxes(NamedTuple):
    """A batch's people and ignore regions, in one list."""

    boxes: Tensor  # (N, 4)
    labels: Tensor  # (N,) −1 for an ignore region
    images: Tensor  # (N,)
    person: Tensor  # (N,) the index among its image's people

    @classmethod
    def of(cls, people: InstanceList, ignored: OptInstanceList, stride: int) -> 'BatchBoxes':
        groups = [(i, own.bboxes, own.labels) for i, own in enumerate(people)]
        for i, regions in enumerate(ignored or ()):
            if regions:
                groups.append((i, regions.bboxes, people[i].labels.new_full((len(regions),), -1)))
        return cls(
            torch.cat([boxes for _, boxes, _ in groups]) / stride,
            torch.cat([labels for _, _, labels in groups]),
            torch.cat([torch.full_like(labels, i) for i, _, labels in groups]),
            torch.cat([torch.arange(len(labels), device=labels.device) for *_, labels in groups]),
        )

    def take(self, rows: Tensor) -> 'BatchBoxes':
        rows = rows.nonzero()[:, 0] if rows.dtype == torch.bool else rows
        return BatchBoxes(*(column[rows] for column in self))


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


def draw_max(shape: tuple[int, ...], index: tuple[Tensor, ...], values: Tensor) -> Tensor:
    """A map of zeros that holds, at each index, the largest value given for it."""
    canvas = values.new_zeros(shape)
    flat = torch.stack([i * step for i, step in zip(index, canvas.stride(), strict=True)]).sum(0)
    canvas.view(-1).scatter_reduce_(0, flat, values, 'amax')
    return canvas


def valid_cells(batch: BatchBoxes, plane: tuple[int, int, int]) -> Tensor:
    """(B, 1, H, W) false in ignore regions, rounded outward, but not in people, rounded inward."""
    valid = torch.ones(plane, dtype=torch.bool, device=batch.boxes.device)
    regions, people = batch.take(batch.labels < 0), batch.take(batch.labels >= 0)
    if len(regions.boxes):
        low, high = regions.boxes.chunk(2, 1)
        owner, y, x = cells_inside(low.floor(), high.ceil(), *plane[1:])
        valid[regions.images[owner], y, x] = False
        low, high = people.boxes.chunk(2, 1)
        owner, y, x = cells_inside(low.ceil(), high.floor(), *plane[1:])
        valid[people.images[owner], y, x] = True
    return valid[:, None]
