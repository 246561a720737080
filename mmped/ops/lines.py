"""From TLL's maps to people, for one image.

Points are ``(x, y)`` in cells, and cell (0, 0) has its centre at (0.5, 0.5). T counts the top
candidates and D the bottom ones.
"""

import torch
import torch.nn.functional as F
from mmcv.ops import bbox_overlaps
from scipy.optimize import linear_sum_assignment
from torch import Tensor

SAMPLES = 10  # along a link


def find_peaks(heat: Tensor, threshold: float, most: int) -> tuple[Tensor, Tensor]:
    """The strongest 3×3 maxima of an (H, W) map, to a fraction of a cell, and their values."""
    padded = F.pad(heat, (1, 1, 1, 1))
    y, x = (heat > threshold).nonzero().T
    steps = torch.arange(3, device=heat.device)
    around = padded[y[:, None, None] + steps[:, None], x[:, None, None] + steps].flatten(1)
    # argmax takes the first of equal values, so a plateau gives one peak.
    values, best = (around[:, 4] * (around.argmax(1) == 4)).topk(min(most, len(around)))
    best = best[values > 0]
    around, cells = around[best], torch.stack([x[best], y[best]], 1)

    # A parabola through the logarithms, which is exact for a Gaussian.
    logs = around.clamp(min=1e-3).log()
    before, peak, after = logs[:, [3, 1]], logs[:, 4:5], logs[:, [5, 7]]
    shift = (after - before) / (2 * (2 * peak - before - after)).clamp(min=1e-6)
    return cells + 0.5 + shift.clamp(-0.5, 0.5), around[:, 4]


def link_scores(
    field: Tensor, tops: Tensor, bottoms: Tensor, max_slant: float, min_score: float
) -> Tensor:
    """(T, D) how well the (2, H, W) field runs along each pair; 0 where a pair is forbidden."""
    spans = bottoms - tops[:, None]
    upright = (spans[..., 1] > 0) & (spans[..., 0].abs() <= max_slant * spans[..., 1])
    top, bottom = upright.nonzero().T
    spans = spans[top, bottom]

    steps = (torch.arange(SAMPLES, device=field.device)[:, None] + 0.5) / SAMPLES
    points = tops[top, None] + steps * spans[:, None]
    grid = 2 * points / points.new_tensor(field.shape[:0:-1]) - 1
    sampled = F.grid_sample(field[None], grid[None], padding_mode='border', align_corners=False)
    along = (sampled[0].mean(2).T * F.normalize(spans)).sum(1).clamp(max=1)

    scores = field.new_zeros(upright.shape)
    scores[top, bottom] = along * (along >= min_score)
    return scores


def line_boxes(tops: Tensor, bottoms: Tensor, aspect_ratio: float) -> Tensor:
    """Corners of the box that is centred on each line and as tall as it."""
    centres, height = (tops + bottoms) / 2, bottoms[..., 1:] - tops[..., 1:]
    half = torch.cat([aspect_ratio * height, height], -1) / 2
    return torch.cat([centres - half, centres + half], -1)


def rescore_by_mrf(
    links: Tensor,
    tops: Tensor,
    bottoms: Tensor,
    aspect_ratio: float,
    states: int = 3,
    alpha: float = 0.5,
    iterations: int = 10,
    damping: float = 0.5,
) -> Tensor:
    """Shift each top's link scores towards the bottoms whose boxes overlap others' least.

    Each top is a variable whose states are its best bottoms. Max-product belief propagation runs in
    the log domain, over the pairs of tops whose boxes can overlap. A top's total is unchanged.
    """
    linked = links.any(1).nonzero()[:, 0]
    if not len(linked):
        return links
    states = min(states, links.shape[1])
    unary, choices = links[linked].topk(states)
    boxes = line_boxes(tops[linked, None], bottoms[choices], aspect_ratio)
    # A state without a link is never chosen; it borrows the best one's box to add no edges.
    boxes = boxes.where(unary[..., None] > 0, boxes[:, :1])
    hulls = torch.cat([boxes[..., :2].amin(1), boxes[..., 2:].amax(1)], 1)
    first, second = (bbox_overlaps(hulls, hulls) > 0).triu_(1).nonzero().T
    shape = (len(first), states, states, 4)
    pairs = boxes[first, :, None].expand(shape), boxes[second, None].expand(shape)
    iou = bbox_overlaps(*(own.reshape(-1, 4) for own in pairs), aligned=True)

    # Every edge twice, so that rolling by half the list reverses them all.
    pairwise = -iou.view(shape[:3]) / alpha
    pairwise = torch.cat([pairwise, pairwise.transpose(1, 2)]).permute(1, 2, 0).contiguous()
    sender, receiver = torch.cat([first, second]), torch.cat([second, first])
    # Edges run along the last axis, where reductions over the few states are fastest.
    log_unary = unary.log().T.contiguous()
    beliefs, messages = log_unary, links.new_zeros(states, len(sender))
    for _ in range(iterations):
        evidence = beliefs.index_select(1, sender) - messages.roll(len(first), 1)
        sent = (evidence[:, None] + pairwise).amax(0)
        messages = torch.lerp(sent - sent.amax(0), messages, damping)
        beliefs = log_unary.index_add(1, receiver, messages)

    rescored = links.clone()
    rescored[linked[:, None], choices] = beliefs.softmax(0).T * unary.sum(1, keepdim=True)
    return rescored


def match_lines(weights: Tensor) -> tuple[Tensor, Tensor]:
    """The one-to-one pairs of largest total weight, without those of weight 0."""
    host = weights.cpu().numpy()
    top, bottom = linear_sum_assignment(host, maximize=True)
    allowed = host[top, bottom] > 0
    return (
        torch.from_numpy(top[allowed]).to(weights.device),
        torch.from_numpy(bottom[allowed]).to(weights.device),
    )
