"""Scores every lane slice at every future step, and shows the best ones to the target."""

from functools import partial
from typing import NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from mmped.trajectory.laformer.encoder import Tokens
from mmped.trajectory.laformer.groups import attend
from mmped.trajectory.laformer.layers import MLP, DecoderLayer, Linear, init_xavier


class LaneScores(NamedTuple):
    log_probabilities: Tensor  # (B, steps, S); −∞ for padding
    best: Tensor  # (B, steps, k); at least a scene's count where it has too few slices
    summary: Tensor  # (B, D), the paper's lane-aware target


class LaneScoring(nn.Module):
    def __init__(self, width: int, steps: int, top_k: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.top_k = top_k
        self.look_at_target = DecoderLayer(width, heads, dropout, one_key=True)
        self.hidden, self.score = MLP(3 * width, width), Linear(4 * width, steps)
        self.embed_best = MLP(width + 1, width)
        self.look_at_best = DecoderLayer(width, heads, dropout, one_query=True)
        init_xavier(self)

    def forward(self, lanes: Tokens, target: Tensor, context: Tensor) -> LaneScores:
        slices, groups = lanes
        told = self.look_at_target(slices, lanes.attending_to(lanes), target, spread=groups.spread)
        features = torch.cat([groups.spread(context), slices, slices + told], -1)
        logits = groups.pad(self.score(features, self.hidden(features))).transpose(1, 2)
        scores = logits.float().masked_fill(~groups.mask[:, None], -torch.inf).log_softmax(-1)

        # A scene may have fewer than k slices; the tokens that it lacks are zero.
        top, best = F.pad(scores, (0, self.top_k), value=-torch.inf).topk(self.top_k)
        rank, counts = best.flatten(1), groups.counts[:, None]
        real = (rank < counts)[..., None]
        rows = counts.cumsum(0) - counts + torch.minimum(rank, counts - 1)
        tokens = torch.cat([F.embedding(rows, slices), top.flatten(1)[..., None]], -1)
        memory = self.embed_best(tokens.masked_fill(~real, 0))
        seen = self.look_at_best(context[:, None], None, memory, partial(attend, mask=None))
        return LaneScores(scores, best, context + seen[:, 0])
