"""Where a body's parts lie in its box, and which can be seen. Boxes are (R, 4) corners."""

from collections.abc import Sequence

import torch
from mmdet.structures.bbox import bbox_overlaps
from torch import Tensor

Fractions = Sequence[tuple[float, float, float, float]]  # x1, y1, x2, y2 in a unit box

# OR-CNN's (Zhang et al., 2018). The paper gives the sizes; the places are ours.
FIVE_PARTS: Fractions = (
    (0.15, 0.00, 0.85, 0.23),  # head
    (0.00, 0.23, 0.50, 0.59),  # left torso
    (0.50, 0.23, 1.00, 0.59),  # right torso
    (0.15, 0.54, 0.85, 0.77),  # upper legs
    (0.15, 0.77, 0.85, 1.00),  # lower legs
)


def sides(boxes: Tensor) -> Tensor:
    """Width, height, width, height: the unit in which each of a box's coordinates moves."""
    return (boxes[:, 2:] - boxes[:, :2]).repeat(1, 2)


def is_labelled(boxes: Tensor) -> Tensor:
    """(R,) False for a part box that is NaN, or that clipping left without an area."""
    return (boxes[:, 2:] > boxes[:, :2]).all(1)


def sub_boxes(boxes: Tensor, fractions: Fractions = FIVE_PARTS) -> Tensor:
    """(R, parts, 4) those parts of each box."""
    origins = boxes[:, :2].repeat(1, 2)
    return origins[:, None] + boxes.new_tensor(fractions) * sides(boxes)[:, None]


def part_visibility(boxes: Tensor, visible: Tensor) -> Tensor:
    """(R, 5) 1 where the visible box covers over half of a part, else 0; NaN without that box."""
    shares = bbox_overlaps(sub_boxes(boxes), visible[:, None], mode='iof')[..., 0]
    return (shares > 0.5).to(boxes.dtype).where(~visible[:, :1].isnan(), torch.nan)


def cells_in_part(full: Tensor, part: Tensor, size: tuple[int, int]) -> Tensor:
    """(R, height, width) whether the centre of each of the full box's cells is in the part box."""
    inside = []
    for axis, count in zip((1, 0), size, strict=True):
        steps = (torch.arange(count, device=full.device) + 0.5) / count
        centres = torch.lerp(full[:, axis, None], full[:, axis + 2, None], steps)
        inside.append((centres >= part[:, axis, None]) & (centres <= part[:, axis + 2, None]))
    return inside[0][:, :, None] & inside[1][:, None]


def jittered(boxes: Tensor, copies: int = 10, shift: float = 0.2) -> Tensor:
    """(copies · R, 4) with each coordinate moved by up to that share of the box's size."""
    boxes = boxes.repeat(copies, 1)
    return boxes + torch.empty_like(boxes).uniform_(-shift, shift) * sides(boxes)
