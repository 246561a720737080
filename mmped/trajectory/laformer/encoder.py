"""From rows to a token for each track and lane slice, which then learn of each other."""

from functools import partial
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from mmped.trajectory.laformer.groups import Groups, attend_in_groups
from mmped.trajectory.laformer.layers import MLP, Attend, DecoderLayer, Linear, in_float32
from mmped.trajectory.laformer.recurrent import GRU
from mmped.trajectory.vectors.lane_slices import COLUMNS


class Tokens(NamedTuple):
    values: Tensor  # (total, D)
    groups: Groups

    def attending_to(self, other: 'Tokens') -> Attend:
        return partial(attend_in_groups, queries=self.groups, keys=other.groups)


class PolylineEncoder(nn.Module):
    def __init__(self, width: int, residual: bool) -> None:
        super().__init__()
        self.residual = residual
        self.embed, self.mix = MLP(COLUMNS, width), MLP(width, width)
        self.gru = GRU(width, width, num_layers=2)

    def forward(self, polylines: Tensor, sizes: Tensor) -> Tokens:
        groups = Groups(sizes[:, 0], polylines.shape[1])
        with in_float32(polylines):
            embedded = self.embed(groups.pack(polylines).transpose(0, 1))
        mixed = self.mix(embedded)
        states = self.gru(embedded + mixed if self.residual else mixed)
        # A polyline's padding runs through the GRU up to the longest of its own scene, and no more.
        last = groups.spread(sizes[:, 1] - 1) * states.shape[1]
        rows = last + torch.arange(states.shape[1], device=last.device)
        return Tokens(states.flatten(0, 1).index_select(0, rows), groups)


class Fusion(nn.ModuleList):
    """Adds to some tokens what they make of each other and of a memory."""

    def __init__(self, width: int, depth: int, heads: int, dropout: float, memory: bool) -> None:
        super().__init__(DecoderLayer(width, heads, dropout, memory=memory) for _ in range(depth))

    def forward(self, tokens: Tokens, memory: Tokens | None) -> Tokens:
        x = tokens.values
        outside = (memory.values, tokens.attending_to(memory)) if memory else ()
        for layer in self:
            x = layer(x, tokens.attending_to(tokens), *outside)
        return Tokens(tokens.values + x, tokens.groups)


class GlobalGraph(nn.Module):
    """The target's row of two-headed attention over all polylines; no other row is ever read."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query, self.value = Linear(width, width), Linear(width, width)
        self.key = Linear(width, width, bias=False)

    def forward(self, target: Tensor, *kinds: Tokens) -> Tensor:
        tokens = torch.cat([each.groups.pad(each.values) for each in kinds], 1)
        mask = torch.cat([each.groups.mask for each in kinds], 1)
        # With one query, it is cheaper to project it than every key, and the sum than every value.
        width = self.key.in_features
        heads = 2, width // 2
        query = self.query(target).view(-1, *heads) / heads[1] ** 0.5
        query = torch.einsum('bhe,hed->bhd', query, self.key.weight.view(*heads, width))
        weights = F.softmax(
            (query @ tokens.transpose(1, 2)).masked_fill(~mask[:, None], -torch.inf), -1
        )
        value = torch.einsum(
            'bhd,hed->bhe', weights @ tokens, self.value.weight.view(*heads, width)
        )
        return value.flatten(1) + self.value.bias
