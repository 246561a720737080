"""Weighted sums of a table's rows: bilinear sampling, once its indices and weights are known."""

from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor


class _Read(NamedTuple):
    taps: Tensor
    weights: Tensor
    gradient: Tensor


# By the autograd node that made each, so that a second backward pass replaces the first's.
_Reads = dict[int, _Read]


class RowTable:
    """A (rows, C) tensor that may be read many times for the price of one gradient.

    PyTorch would give each read a gradient as large as the table, and fill it one tap at a time.
    Here the backward pass only notes each read, and then makes the table's gradient from all of
    them at once. That is a weighted sum of rows too, which accumulates bfloat16 in float32.
    """

    def __init__(self, table: Tensor) -> None:
        self.rows = table.detach()
        self._reads: _Reads = {}
        # Every read depends on the token, so autograd reaches the table after the last of them.
        self._token = _Settle.apply(table, self._reads) if table.requires_grad else None

    def weighted_sums(self, index: Tensor, weights: Tensor) -> Tensor:
        """``(table[index] * weights[..., None]).sum(1)`` for (M, taps) weights and int32 index."""
        weights = weights.to(self.rows.dtype)
        if torch.jit.is_tracing():
            # ONNX would loop over the M sums. In chunks, the gathered rows take less memory.
            chunks = zip(index.chunk(4, 1), weights.chunk(4, 1), strict=True)
            parts = [shares[:, None] @ F.embedding(taps, self.rows) for taps, shares in chunks]
            return torch.cat(parts, 1).sum(1)
        rows = self.rows
        if weights.requires_grad and torch.__version__ < '2.6':
            rows = rows.detach().requires_grad_()  # or it would pick a kernel that has no backward
        sums = F.embedding_bag(index, rows, per_sample_weights=weights, mode='sum')
        if self._token is None or not torch.is_grad_enabled():
            return sums
        return _Note.apply(sums, self._token, self._reads, index, weights.detach())


class _Note(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, sums: Tensor, token: Tensor, reads: _Reads, *taps: Tensor) -> Tensor:
        ctx.reads = reads
        ctx.save_for_backward(*taps)
        # Returned as it is, it would become a view that callers could not change in place.
        ctx.mark_dirty(sums)
        return sums

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        index, weights = ctx.saved_tensors
        ctx.reads[id(ctx)] = _Read(index, weights, gradient)
        return gradient, gradient.new_zeros(()), None, None, None


class _Settle(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, table: Tensor, reads: _Reads) -> Tensor:
        ctx.reads, ctx.rows = reads, len(table)
        return table.new_zeros(())

    @staticmethod
    def backward(ctx: Any, _: Tensor) -> tuple[Tensor, None]:
        reads = list(ctx.reads.values())
        ctx.reads.clear()
        index = torch.cat([read.taps.flatten() for read in reads])
        weights = torch.cat([read.weights.flatten() for read in reads])
        gradients = torch.cat([read.gradient for read in reads])
        as_index: dict[str, Any] = dict(dtype=index.dtype, device=index.device)
        sums = torch.arange(len(gradients), **as_index).split([len(read.taps) for read in reads])
        readers = torch.cat(
            [s[:, None].expand_as(read.taps).flatten() for s, read in zip(sums, reads, strict=True)]
        )
        reads.clear()

        rows, order = index.sort()
        table_gradient = F.embedding_bag(
            readers.index_select(0, order),
            gradients,
            torch.searchsorted(rows, torch.arange(ctx.rows, **as_index), out_int32=True),
            per_sample_weights=weights.index_select(0, order),
            mode='sum',
        )
        return table_gradient, None
