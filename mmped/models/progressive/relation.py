"""The relation extractor: what the accepted boxes around a query say about it."""

import math

import torch
from mmdet.structures.bbox import bbox_overlaps, bbox_xyxy_to_cxcywh
from torch import Tensor, nn

from mmped.models.progressive.layers import Linear, take_rows

IOU_CHANNELS = 64
WAVE_CHANNELS = 128
# MMDetection's least union, 1e-6, is the area of a small box given in fractions of the image.
LEAST_UNION = 1e-12


def encode_pairs(boxes: Tensor, neighbours: Tensor) -> Tensor:
    """(M, 576) geometry of M pairs of corner boxes. Only the IoU channels carry gradient."""
    iou = bbox_overlaps(boxes, neighbours, is_aligned=True, eps=LEAST_UNION)
    difference = bbox_xyxy_to_cxcywh(neighbours.detach()) - bbox_xyxy_to_cxcywh(boxes.detach())
    octave = torch.arange(WAVE_CHANNELS, device=boxes.device) // 2
    frequencies = 2 * math.pi / 10000 ** (2 * octave / WAVE_CHANNELS)
    x, y, w, h = (difference.abs().clamp(min=1e-7).log()[:, :, None] * frequencies).unbind(1)
    # A coordinate gets sines or cosines, never both: the released weights were trained so.
    return torch.cat([iou[:, None].expand(-1, IOU_CHANNELS), x.sin(), y.cos(), w.sin(), h.cos()], 1)


class RelationExtractor(nn.Module):
    def __init__(self, width: int, neighbour_iou: float, max_neighbours: int) -> None:
        super().__init__()
        self.neighbour_iou = neighbour_iou
        self.max_neighbours = max_neighbours
        pair_width = IOU_CHANNELS + 4 * WAVE_CHANNELS
        self.query = nn.Sequential(Linear(width, width), nn.ReLU(), Linear(width, width))
        self.pair = nn.Sequential(Linear(pair_width, width), nn.ReLU(), Linear(width, width))
        self.fuse = nn.Sequential(Linear(width, width), nn.ReLU())

    def forward(self, features: Tensor, boxes: Tensor, iou: Tensor, accepted: Tensor) -> Tensor:
        """(B, N, C) features that replace the queries'; zero for accepted ones."""
        candidates = ~accepted[:, :, None] & accepted[:, None]
        slots = min(self.max_neighbours, iou.shape[2])
        nearest_iou, nearest = iou.masked_fill(~candidates, -1).topk(slots, 2)
        slotted = self._encode_slots(boxes, nearest, nearest_iou >= self.neighbour_iou)
        relation = self.fuse(self.query(features) + slotted.max(2).values)
        return relation.float().masked_fill(accepted[:, :, None], 0)

    def _encode_slots(self, boxes: Tensor, nearest: Tensor, filled: Tensor) -> Tensor:
        """(B, N, slots, C). An empty slot takes part in the maximum as zero."""
        if torch.jit.is_tracing():  # whose example may have no pair at all
            neighbours = take_rows(boxes, nearest.flatten(1)).flatten(0, 1)
            own = boxes[:, :, None].expand(-1, -1, nearest.shape[2], -1).flatten(0, 2)
            pairs = self.pair(encode_pairs(own, neighbours))
            return pairs.view(*nearest.shape, -1) * filled[:, :, :, None]
        # Most slots are empty, so only real pairs are encoded.
        image, query, slot = filled.nonzero(as_tuple=True)
        neighbour = nearest[image, query, slot]
        pairs = self.pair(encode_pairs(boxes[image, query], boxes[image, neighbour]))
        slotted = pairs.new_zeros(*nearest.shape, pairs.shape[1])
        slotted[image, query, slot] = pairs
        return slotted
