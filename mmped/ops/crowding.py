"""How boxes get in each other's way. Boxes are (N, 4) corners."""

import math

import torch
from mmdet.structures.bbox import bbox_overlaps
from torch import Tensor

ALMOST_ONE = 1 - 1e-6


def crowd_density(people: Tensor) -> Tensor:
    """Each person's largest IoU with another; 0 for one who is alone."""
    if not len(people):
        return people.new_zeros(0)
    return bbox_overlaps(people, people).fill_diagonal_(0).amax(1)


def covered(boxes: Tensor, regions: Tensor, share: float) -> Tensor:
    """Whether more than that share of each box lies inside one of the regions."""
    return (bbox_overlaps(boxes, regions, mode='iof') > share).any(1)


def smooth_ln(x: Tensor, sigma: float) -> Tensor:
    """−ln(1 − x) up to ``sigma``, and its tangent beyond."""
    x = x.clamp(max=ALMOST_ONE)
    if sigma >= 1:
        return -torch.log1p(-x)
    return torch.where(x <= sigma, -torch.log1p(-x), (x - sigma) / (1 - sigma) - math.log1p(-sigma))


def overlaps_with_bystanders(
    predicted: Tensor, proposals: Tensor, people: Tensor, assigned: Tensor
) -> Tensor:
    """RepGT's term: the share of its bystander that each predicted box covers.

    The bystander is the person, other than the assigned one, whom the *proposal* overlaps most.
    Where it overlaps none, the share is 0.
    """
    if not len(predicted):
        return predicted[:, 0]  # still attached to the graph
    with torch.no_grad():
        iou, bystander = bbox_overlaps(proposals, people).scatter_(1, assigned[:, None], 0).max(1)
    return bbox_overlaps(people[bystander], predicted, mode='iof', is_aligned=True) * (iou > 0)


def overlaps_between_rivals(predicted: Tensor, assigned: Tensor) -> Tensor:
    """RepBox's term: the IoU of each overlapping pair of boxes that have different people."""
    with torch.no_grad():
        x1, y1, x2, y2 = predicted.T.contiguous()
        reaches = (x1[:, None] < x2) & (y1[:, None] < y2)
        first, second = (reaches & reaches.T & (assigned[:, None] < assigned)).nonzero().T
    if not len(first):
        return predicted[:0, 0]
    pairs = predicted.index_select(0, first), predicted.index_select(0, second)
    return bbox_overlaps(*pairs, is_aligned=True)
