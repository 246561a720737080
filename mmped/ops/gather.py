"""Weighted sums of a table's rows: bilinear sampling, once its indices and weights are known."""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor


def weighted_rows(table: Tensor, index: Tensor, weights: Tensor) -> Tensor:
    """``(table[index] * weights[..., None]).sum(1)``, without the large intermediate.

    Args:
        table: (rows, C).
        index: (M, taps) int32.
        weights: (M, taps).

    Returns:
        (M, C), differentiable in ``table`` and ``weights``.
    """
    weights = weights.to(table.dtype)
    sums = F.embedding_bag(index, table.detach(), per_sample_weights=weights, mode='sum')
    if table.requires_grad and torch.is_grad_enabled():
        return _TableGradient.apply(sums, table, index, weights.detach())
    return sums


class _TableGradient(torch.autograd.Function):
    """Passes the sums through, and gives the table its gradient.

    That gradient is a weighted sum of rows too. Computing it as one is several times faster than
    PyTorch's own, which adds one tap at a time, and accumulates bfloat16 in float32.
    """

    @staticmethod
    def forward(ctx: Any, sums: Tensor, table: Tensor, index: Tensor, weights: Tensor) -> Tensor:
        ctx.save_for_backward(index, weights)
        ctx.rows = len(table)
        # Returned as it is, it would become a view that callers could not change in place.
        ctx.mark_dirty(sums)
        return sums

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None, None]:
        index, weights = ctx.saved_tensors
        rows, order = index.flatten().sort()
        every_row = torch.arange(ctx.rows, dtype=rows.dtype, device=rows.device)
        readers = torch.arange(len(index), dtype=torch.int32, device=rows.device)
        readers = readers[:, None].expand_as(index).flatten()
        table_gradient = F.embedding_bag(
            readers.index_select(0, order),
            gradient.contiguous(),
            torch.searchsorted(rows, every_row, out_int32=True),
            per_sample_weights=weights.flatten().index_select(0, order),
            mode='sum',
        )
        return gradient, table_gradient, None, None
