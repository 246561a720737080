"""Deformable DETR's encoder and decoder layers, under MMDetection's parameter names.

L counts levels. Boxes here are centres and sizes in fractions of the image without its padding.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from mmcv.ops import MultiScaleDeformableAttention
from mmdet.models.layers import SinePositionalEncoding
from torch import Tensor, nn

from mmped.models.progressive.layers import FeedForward, SelfAttention, xavier_matrices
from mmped.ops.deformable_attention import deformable_attention, kernel_attention
from mmped.ops.linear import linear
from mmped.ops.sizes import size_table


class Levels:
    """Where the pixels of a batch's flattened maps lie, and which are padding."""

    def __init__(
        self,
        maps: Sequence[Tensor],
        image_shapes: Sequence[tuple[int, int]],
        padded_shape: tuple[int, int],
    ) -> None:
        self.shapes = [(level.shape[2], level.shape[3]) for level in maps]
        shapes = size_table(image_shapes, maps[0], torch.int64)
        # Padding is a set of rows and a set of columns: (B, height) and (B, width) for each level.
        self.rows = [_padding(shapes[:, 0], padded_shape[0], h) for h, _ in self.shapes]
        self.columns = [_padding(shapes[:, 1], padded_shape[1], w) for _, w in self.shapes]
        paddings, filled, centres = [], [], []
        for rows, columns in zip(self.rows, self.columns, strict=True):
            paddings.append((rows[:, :, None] | columns[:, None]).flatten(1))
            filled.append(torch.stack([(~columns).float().mean(1), (~rows).float().mean(1)], 1))
            x, y = torch.broadcast_tensors(_centres(columns)[:, None], _centres(rows)[:, :, None])
            centres.append(torch.stack([x, y], 3).flatten(1, 2))
        padded = any(tuple(shape) != tuple(padded_shape) for shape in image_shapes)
        self.padding = torch.cat(paddings, 1)[:, :, None] if padded else None  # (B, pixels, 1)
        self.filled = torch.stack(filled, 1)  # (B, L, 2) the image's share of each axis
        self.centres = torch.cat(centres, 1)  # (B, pixels, 2)
        self.sizes = size_table(self.shapes, shapes, torch.int64)  # (L, 2) height and width

    def positions(self, encoding: SinePositionalEncoding, level_embed: Tensor) -> Tensor:
        """(B, pixels, C). Half the channels depend on the row alone, and half on the column."""
        parts = []
        for rows, columns, embed in zip(self.rows, self.columns, level_embed, strict=True):
            y = encoding(rows[:, :, None]).permute(0, 2, 3, 1).chunk(2, 3)[0]
            x = encoding(columns[:, None]).permute(0, 2, 3, 1).chunk(2, 3)[1]
            half = encoding.num_feats
            parts.append((F.pad(y, (0, half)) + (F.pad(x, (half, 0)) + embed)).flatten(1, 2))
        return torch.cat(parts, 1)

    def around_pixels(self) -> 'Sampling':
        """Each pixel samples around itself, in steps of a pixel."""
        origins = self.centres[:, :, None] * self.filled[:, None]
        return Sampling(self, origins, 1 / self.sizes.flip(1)[None, None])

    def around_boxes(self, boxes: Tensor, points: int) -> 'Sampling':
        """Each query samples around its (B, N, 4) box, whose edge is ``points`` steps away."""
        origins, extents = (boxes[:, :, None] * self.filled.repeat(1, 1, 2)[:, None]).chunk(2, 3)
        return Sampling(self, origins, extents / (2 * points))


def _padding(lengths: Tensor, padded_length: int, cells: int) -> Tensor:
    outside = torch.arange(padded_length, device=lengths.device) >= lengths[:, None]
    return F.interpolate(outside[None].float(), cells)[0].bool()


def _centres(padding: Tensor) -> Tensor:
    cells = torch.arange(padding.shape[1], device=padding.device)
    return (cells + 0.5) / (~padding).sum(1, keepdim=True)


@dataclass
class Sampling:
    levels: Levels
    origins: Tensor  # (B, N, L, 2) x and y in fractions of each padded level
    steps: Tensor  # the length of a unit offset, likewise


class DeformableAttention(MultiScaleDeformableAttention):
    """mmcv's weights and CUDA kernel, with a faster path for other devices."""

    def forward(self, x: Tensor, position: Tensor, memory: Tensor, sampling: Sampling) -> Tensor:
        def project(layer: nn.Linear, source: Tensor) -> Tensor:
            return linear(source, layer.weight, layer.bias)

        levels = sampling.levels
        values = project(self.value_proj, memory)
        if levels.padding is not None:
            values = values.masked_fill(levels.padding, 0)
        values = values.unflatten(2, (self.num_heads, -1))
        queries = (x + position).to(values.dtype)
        grid = (self.num_heads, self.num_levels, self.num_points)
        offsets = project(self.sampling_offsets, queries).unflatten(2, (*grid, 2))
        logits = project(self.attention_weights, queries).unflatten(2, (self.num_heads, -1))
        attend = kernel_attention if values.is_cuda else deformable_attention
        sampled = attend(values, levels.shapes, sampling.origins, sampling.steps, offsets, logits)
        return x + self.dropout(project(self.output_proj, sampled))


@dataclass
class LayerSizes:
    width: int
    num_heads: int
    num_levels: int
    num_points: int
    ffn_width: int
    dropout: float

    def deformable_attention(self) -> DeformableAttention:
        return DeformableAttention(
            self.width, self.num_heads, self.num_levels, self.num_points, dropout=self.dropout
        )

    def feed_forward(self) -> FeedForward:
        ffn = FeedForward(self.width, self.ffn_width, self.dropout)
        xavier_matrices(ffn)
        return ffn


class EncoderLayer(nn.Module):
    def __init__(self, sizes: LayerSizes) -> None:
        super().__init__()
        self.self_attn = sizes.deformable_attention()
        self.ffn = sizes.feed_forward()
        self.norms = nn.ModuleList(nn.LayerNorm(sizes.width) for _ in range(2))

    def forward(self, x: Tensor, position: Tensor, sampling: Sampling) -> Tensor:
        x = self.norms[0](self.self_attn(x, position, x, sampling))
        return self.norms[1](self.ffn(x))


class DecoderLayer(nn.Module):
    def __init__(self, sizes: LayerSizes) -> None:
        super().__init__()
        self.self_attn = SelfAttention(sizes.width, sizes.num_heads, sizes.dropout)
        xavier_matrices(self.self_attn)
        self.cross_attn = sizes.deformable_attention()
        self.ffn = sizes.feed_forward()
        self.norms = nn.ModuleList(nn.LayerNorm(sizes.width) for _ in range(3))

    def interact(
        self, attended: Tensor, position: Tensor, boxes: Tensor, memory: Tensor, levels: Levels
    ) -> Tensor:
        """New (B, N, C) features from those of ``self_attn``."""
        sampling = levels.around_boxes(boxes, self.cross_attn.num_points)
        x = self.norms[1](self.cross_attn(self.norms[0](attended), position, memory, sampling))
        return self.norms[2](self.ffn(x))
