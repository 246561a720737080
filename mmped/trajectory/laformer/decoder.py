"""From the target's summary to K trajectories, and their refinement.

Inside, time comes first: (T, B, K, ...).
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from mmped.trajectory.laformer.layers import MLP, in_float32, init_xavier
from mmped.trajectory.laformer.recurrent import GRU

LEAST_SCALE_M = 1e-3


class Unrolled(NamedTuple):
    embeddings: Tensor  # (B, K, D), with z mixed in
    states: Tensor  # (T, B, K, D)
    locations: Tensor  # (T, B, K, 2)


@dataclass(frozen=True)
class Relative:
    """Each step is predicted as a change to the velocity seen.

    Attributes:
        steps: the last ones, over which that velocity is averaged.
        unit_m: of the change. Changes add up, so many steps need a small one to learn steadily.
    """

    steps: int = 1
    unit_m: float = 1.0

    def __call__(self, changes: Tensor, past: Tensor) -> Tensor:
        velocity = (past[:, -1] - past[:, -1 - self.steps]) / self.steps
        return (velocity[:, None] + self.unit_m * changes).cumsum(0)


def _for_each_mode(x: Tensor, modes: int) -> Tensor:
    """(B, D) as (B · K, D)."""
    return x[:, None].expand(-1, modes, -1).flatten(0, 1)


class MixtureDecoder(nn.Module):
    def __init__(
        self,
        given: int,
        width: int,
        modes: int,
        steps: int,
        latent_size: int,
        relative: Relative | None,
    ) -> None:
        super().__init__()
        self.modes, self.steps, self.relative = modes, steps, relative
        self.split = MLP(given, modes * width)
        self.logit = MLP(2 * width, width, width, out=1)
        self.add_latent = MLP(width + latent_size, width)
        self.gru = GRU(width, width)
        self.location, self.scale = MLP(width, width, out=2), MLP(width, width, out=2)
        init_xavier(self)
        if relative:
            last: Any = self.location[-1]
            last.weight.data *= 0.1  # so that it starts near constant velocity

    def forward(self, summary: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
        """The modes' embeddings (B, K, D) and their logits (B, K)."""
        embeddings = self.split(summary).view(-1, self.modes, target.shape[-1])
        return embeddings, self.logit(target[:, None], embeddings)[..., 0].float()

    def unroll(self, embeddings: Tensor, latent: Tensor, target: Tensor, past: Tensor) -> Unrolled:
        """The trajectories of any number of the modes."""
        modes, width = embeddings.shape[1:]
        embeddings = self.add_latent(torch.cat([embeddings, latent], -1))
        start = _for_each_mode(target, modes)
        states = self.gru(embeddings.view(1, -1, width), start, self.steps)
        states = states.view(self.steps, -1, modes, width)
        locations = in_metres(self.location, states)
        if self.relative:
            locations = self.relative(locations, past)
        return Unrolled(embeddings, states, locations)

    def scales(self, states: Tensor) -> Tensor:
        return F.elu(in_metres(self.scale, states)) + 1 + LEAST_SCALE_M


def in_metres(head: MLP, *parts: Tensor) -> Tensor:
    hidden = head(*parts, but_last=True)
    with in_float32(hidden):
        return head[-1](hidden.float())


class Refinement(nn.Module):
    """Stage two: reads each whole trajectory, past and predicted, and offsets its points."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.embed, self.mix = MLP(2, width), MLP(width, width)
        self.gru = GRU(width, width)
        self.offset = MLP(4 * width, width, width, out=2)

    def _read(self, points: Tensor, state: Tensor | None = None) -> Tensor:
        with in_float32(points):
            embedded = self.embed(points)
        return self.gru(embedded + self.mix(embedded), state)

    def forward(self, modes: Unrolled, target: Tensor, past: Tensor) -> Tensor:
        # All modes have the same past, so it is read once.
        start = _for_each_mode(self._read(past.transpose(0, 1))[-1], modes.states.shape[2])
        read = self._read(modes.locations.flatten(1, 2), start).view_as(modes.states)
        return in_metres(self.offset, modes.states, read, modes.embeddings, target[:, None])
