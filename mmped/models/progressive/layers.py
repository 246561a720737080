"""Transformer layers under MMDetection's parameter names, so that its checkpoints load."""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from mmped.ops.linear import linear

CLASS_PRIOR = 0.01


def xavier_matrices(module: nn.Module) -> None:
    for parameter in module.parameters():
        if parameter.dim() > 1:
            nn.init.xavier_uniform_(parameter)


def group(**modules: nn.Module) -> Any:
    """Holds modules under one name, only to give their weights MMDetection's keys."""
    return nn.ModuleDict(modules)


def take_rows(x: Tensor, rows: Tensor) -> Tensor:
    """The (B, K) rows of each image in a (B, N, ...) tensor."""
    return x[torch.arange(x.shape[0], device=x.device)[:, None], rows]


class Linear(nn.Linear):
    def forward(self, x: Tensor) -> Tensor:
        return linear(x, self.weight, self.bias)


class FeedForward(nn.Module):
    """Two layers and a residual."""

    def __init__(self, width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        expand = nn.Sequential(Linear(width, hidden), nn.ReLU(), nn.Dropout(dropout))
        self.layers = nn.Sequential(expand, Linear(hidden, width), nn.Dropout(dropout))

    def forward(self, x: Tensor) -> Tensor:
        return x + self.layers(x)


class SelfAttention(nn.Module):
    """Fused multi-head attention and a residual, for all queries or only some."""

    def __init__(self, width: int, num_heads: int, dropout: float) -> None:
        super().__init__()
        # Only holds the weights: its forward wants a copy of the mask for every head.
        self.attn = nn.MultiheadAttention(width, num_heads, dropout)
        self.dropout = nn.Dropout(dropout)

    def forward(
        self,
        x: Tensor,
        position: Tensor | None = None,
        visible: Tensor | None = None,
        rows: Tensor | None = None,
    ) -> Tensor:
        """Update the queries ``rows`` (B, K), by default all, of ``x`` (B, N, C).

        ``position`` is added to queries and keys, not values. ``visible`` (B, K, N) says which
        keys a query may see.
        """
        keys = x if position is None else x + position
        residual, queries = (
            (x, keys) if rows is None else (take_rows(x, rows), take_rows(keys, rows))
        )
        weights, biases = self.attn.in_proj_weight.chunk(3), self.attn.in_proj_bias.chunk(3)
        q, k, v = (
            linear(source, weight, bias).unflatten(2, (self.attn.num_heads, -1)).transpose(1, 2)
            for source, weight, bias in zip((queries, keys, x), weights, biases, strict=True)
        )
        mask = None if visible is None else visible[:, None]
        dropout = self.attn.dropout if self.training else 0.0
        attended = F.scaled_dot_product_attention(q, k, v, mask, dropout).transpose(1, 2).flatten(2)
        out = linear(attended, self.attn.out_proj.weight, self.attn.out_proj.bias)
        return residual + self.dropout(out)
