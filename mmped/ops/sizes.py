"""Operations on sizes that a trace would otherwise fix at those of its example."""

from collections.abc import Sequence

import torch
from torch import Tensor


def size_table(rows: Sequence[Sequence[int]], like: Tensor, dtype: torch.dtype) -> Tensor:
    """``like.new_tensor(rows)``."""
    if not torch.jit.is_tracing():
        return like.new_tensor(rows, dtype=dtype)
    sizes = [size if isinstance(size, Tensor) else torch.tensor(size) for r in rows for size in r]
    return torch.stack(sizes).view(len(rows), -1).to(dtype)


def top_k(values: Tensor, most: int) -> tuple[Tensor, Tensor]:
    """The largest of each row of (B, N) values, and where. All N if ``most`` is not positive."""
    count = values.shape[1]
    if most > 0:
        count = count.clamp(max=most) if isinstance(count, Tensor) else min(count, most)
    return values.topk(count)
