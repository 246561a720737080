"""Non-maximum suppression for crowds.

Boxes are (N, 4) corners. Every function returns the kept boxes' indices, best first; of equal
scores the lower index goes first. As in mmcv, a box is suppressed when its IoU *exceeds* the
threshold. With ``labels``, only boxes of one label suppress each other.
"""

from types import ModuleType
from typing import Any, Literal

import numpy as np
import torch
from mmcv.ops import bbox_overlaps, nms
from torch import Tensor

# Boxes settled in a round. A GPU pays for each round's copy to the host, a CPU for each pair.
CPU_ROUND, GPU_ROUND = 64, 1024


def _ranked(boxes: Tensor, scores: Tensor, labels: Tensor | None) -> tuple[Tensor, Tensor]:
    """The order by falling score, and the boxes in that order with each label moved apart."""
    order = scores.argsort(descending=True, stable=True)
    boxes = boxes.detach().float()
    if labels is not None and len(boxes):
        boxes = boxes + labels[:, None] * (boxes.max() - boxes.min() + 1)
    return order, boxes.index_select(0, order)


def greedy_nms(
    boxes: Tensor, scores: Tensor, threshold: float = 0.5, labels: Tensor | None = None
) -> Tensor:
    """Plain NMS."""
    order, boxes = _ranked(boxes, scores, labels)
    # mmcv's own sort leaves ties in no defined order.
    falling = torch.arange(len(order), 0, -1, dtype=boxes.dtype, device=boxes.device)
    return order[nms(boxes, falling, threshold)[1]]


def r2nms(
    visible_boxes: Tensor, scores: Tensor, threshold: float = 0.5, labels: Tensor | None = None
) -> Tensor:
    """R2NMS (Huang et al., 2020): overlap is measured between visible boxes, not full ones."""
    return greedy_nms(visible_boxes, scores, threshold, labels)


def adaptive_nms(
    boxes: Tensor,
    scores: Tensor,
    densities: Tensor,
    threshold: float = 0.5,
    labels: Tensor | None = None,
) -> Tensor:
    """Adaptive NMS (Liu et al., 2019): a kept box suppresses above ``max(threshold, density)``."""
    order, boxes = _ranked(boxes, scores, labels)
    limits = densities.detach().float().clamp(min=threshold).index_select(0, order)
    return order[_survivors(torch.cat([boxes.T, limits[None]]))]


def joint_nms(
    boxes: Tensor,
    head_boxes: Tensor,
    scores: Tensor,
    threshold: float = 0.5,
    head_threshold: float = 0.5,
    labels: Tensor | None = None,
) -> Tensor:
    """Joint NMS (Zhang et al., 2019): a person goes when either the body or the head overlaps."""
    rows = []
    for kind, limit in ((boxes, threshold), (head_boxes, head_threshold)):
        order, ranked = _ranked(kind, scores, labels)
        rows += [ranked.T, ranked.new_full((1, len(ranked)), limit)]
    return order[_survivors(torch.cat(rows))]


def set_nms(boxes: Tensor, scores: Tensor, proposals: Tensor, threshold: float = 0.5) -> Tensor:
    """Set NMS (Chu et al., 2020): boxes with the same number in ``proposals`` spare each other."""
    order, boxes = _ranked(boxes, scores, None)
    limits = boxes.new_full((1, len(boxes)), threshold)
    return order[_survivors(torch.cat([boxes.T, limits, proposals[None, order].float()]))]


def _survivors(table: Tensor) -> Any:
    """The kept columns of a ranked table, with five rows for each kind of box: corners and limit.

    One more row, if there is one, numbers the sets whose members spare each other.
    Each round settles the best few boxes among themselves, and those kept then thin the rest. So
    memory is linear in N, and the host waits a few times a round, not once a box.
    """
    # The same steps either way; NumPy's calls cost a fraction of torch's on arrays this small.
    if table.is_cpu:
        with np.errstate(invalid='ignore'):
            return _in_rounds(table.numpy(), CPU_ROUND, np)
    return _in_rounds(table, GPU_ROUND, torch)


def _in_rounds(table: Any, size: int, xp: ModuleType) -> Any:
    """``xp`` is the table's library."""
    columns = xp.ones_like(table[0], dtype=xp.int64).cumsum(0) - 1
    kept = [columns[:0]]
    while len(columns):
        best, rest = table[:, :size], table[:, size:]
        conflicts = xp.triu(_suppresses(best, best, xp), 1)
        winners = ~conflicts.any(0)
        # Each pass makes at least one more box's fate final.
        while ((free := ~conflicts[winners].any(0)) != winners).any():
            winners = free
        kept.append(columns[:size][winners])
        (spared,) = xp.where(~_suppresses(best[:, winners], rest, xp).any(0))
        table, columns = xp.stack([row[spared] for row in rest]), columns[size:][spared]
    return xp.concatenate(kept)


def _suppresses(first: Any, second: Any, xp: ModuleType) -> Any:
    """Whether each box of one table would suppress each of the other."""
    suppressed = _exceeds_limit(first[:5], second[:5], xp)
    if len(first) == 6:
        return suppressed & (first[5][:, None] != second[5])
    return suppressed | _suppresses(first[5:], second[5:], xp) if len(first) > 5 else suppressed


def _exceeds_limit(first: Any, second: Any, xp: ModuleType) -> Any:
    x1, y1, x2, y2, limit = first[:, :, None]
    left, top, right, bottom, _ = second
    width = xp.minimum(x2, right) - xp.maximum(x1, left)
    height = xp.minimum(y2, bottom) - xp.maximum(y1, top)
    # A negative height gives a negative overlap, which exceeds no limit.
    common = width.clip(0) * height
    return common / ((x2 - x1) * (y2 - y1) + (right - left) * (bottom - top) - common) > limit


def soft_adaptive_nms(
    boxes: Tensor,
    scores: Tensor,
    densities: Tensor,
    threshold: float = 0.5,
    labels: Tensor | None = None,
    method: Literal['linear', 'gaussian'] = 'linear',
    sigma: float = 0.5,
    min_score: float = 1e-3,
    most: int | None = None,
) -> tuple[Tensor, Tensor]:
    """Adaptive NMS that lowers scores in place of removing boxes. Returns indices and scores.

    Every kept box reorders the rest, so, like mmcv's Soft-NMS, this runs on the host.
    """
    if method not in ('linear', 'gaussian'):
        raise ValueError(f"method is 'linear' or 'gaussian', not {method!r}")
    order, ranked = _ranked(boxes.cpu(), scores.cpu(), None if labels is None else labels.cpu())
    limits = densities.detach().float().cpu().clamp(min=threshold)[order].tolist()
    live = scores.detach().float().cpu()[order].numpy()
    kept, new_scores = [], []
    for _ in range(min(len(live), len(live) if most is None else most)):
        best = int(live.argmax())
        if live[best] < min_score:
            break
        kept.append(best)
        new_scores.append(float(live[best]))
        iou = bbox_overlaps(ranked[best : best + 1], ranked)[0].numpy()
        near = (iou > limits[best]) & np.isfinite(live)
        live[near] *= 1 - iou[near] if method == 'linear' else np.exp(-(iou[near] ** 2) / sigma)
        live[best] = -np.inf
    return order[kept].to(scores.device), scores.new_tensor(new_scores, dtype=torch.float32)
