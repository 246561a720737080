"""The polylines of a batch, kept without padding, and attention within each scene."""

import math
from functools import cached_property, partial

import torch
import torch.nn.functional as F
from torch import Tensor

# With more pairs than this, a CPU attends faster scene by scene than over the padded batch.
MANY_PAIRS = 2048
# Heads that are this narrow are attended by plain products, while their weights fit in a cache.
NARROW, MOST_WEIGHTS = 8, 2**23


class Groups:
    """Which scene each token is of. Tokens are (total, ...), scene after scene.

    Args:
        counts: (B,), the tokens of each scene; at least one.
        width: N, the tokens of a padded scene.
    """

    def __init__(self, counts: Tensor, width: int) -> None:
        self.counts, self.width = counts, width
        self.mask = torch.arange(width, device=counts.device) < counts[:, None]
        self.owner, rank = self.mask.nonzero().unbind(1)
        self._places = self.owner * width + rank

    @cached_property
    def sizes(self) -> list[int]:
        return self.counts.tolist()

    @cached_property
    def _slots(self) -> Tensor:
        return self.mask.flatten().long().cumsum(0) - 1

    def pack(self, padded: Tensor) -> Tensor:
        return padded.flatten(0, 1).index_select(0, self._places)

    def pad(self, tokens: Tensor) -> Tensor:
        """(B, N, D). Where the mask is false, a scene repeats its last token."""
        return tokens.index_select(0, self._slots).view(-1, self.width, tokens.shape[-1])

    def spread(self, per_scene: Tensor) -> Tensor:
        """Each scene's value, for each of its tokens."""
        return per_scene.index_select(0, self.owner)

    def first(self, tokens: Tensor) -> Tensor:
        return tokens.index_select(0, self.counts.cumsum(0) - self.counts)


def attend(query: Tensor, key: Tensor, value: Tensor, heads: int, mask: Tensor | None) -> Tensor:
    """Attention over (B, N, D) tensors. ``mask`` is (B, keys)."""
    query, key, value = (_split_heads(x, heads) for x in (query, key, value))
    allowed = None if mask is None else mask[:, None, None]
    return F.scaled_dot_product_attention(query, key, value, allowed).transpose(1, 2).flatten(2)


def _split_heads(x: Tensor, heads: int) -> Tensor:
    return x.view(x.shape[0], x.shape[1], heads, -1).transpose(1, 2)


def _attend_in_scene(query: Tensor, key: Tensor, value: Tensor, heads: int) -> Tensor:
    """For (tokens, D) tensors on a CPU, where PyTorch's kernel is slow if heads are narrow."""
    pairs, narrow = query.shape[0] * key.shape[0], query.shape[1] // heads
    suits = narrow <= NARROW and MANY_PAIRS < pairs < MOST_WEIGHTS / heads
    if not suits or query.requires_grad or query.dtype != torch.float32:
        return attend(query[None], key[None], value[None], heads, None)[0]
    # Tokens go along the last axis, which is the one that is vectorised.
    query, key, value = (x.T.contiguous().view(heads, narrow, -1) for x in (query, key, value))
    weights = key.mT @ (query * (math.log2(math.e) / narrow**0.5))
    weights -= weights.amax(1, keepdim=True)
    sums = F.pad(value, (0, 0, 0, 1), value=1) @ weights.exp2_()
    return (sums[:, :-1] / sums[:, -1:]).flatten(0, 1).T


def attend_in_groups(
    query: Tensor, key: Tensor, value: Tensor, heads: int, queries: Groups, keys: Groups
) -> Tensor:
    """Each token attends to the keys of its own scene."""
    on_cpu = query.device.type == 'cpu' and not torch.jit.is_tracing()
    if on_cpu and len(keys.sizes) == 1:
        return _attend_in_scene(query, key, value, heads)
    if on_cpu and queries.width * keys.width > MANY_PAIRS:
        scenes = query.split(queries.sizes), key.split(keys.sizes), value.split(keys.sizes)
        return torch.cat(list(map(partial(_attend_in_scene, heads=heads), *scenes)))
    padded = attend(queries.pad(query), keys.pad(key), keys.pad(value), heads, keys.mask)
    return queries.pack(padded)
