"""LAformer (Liu et al., 2024): lane-aware trajectory prediction in two stages."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import torch
from mmdet.registry import MODELS
from mmengine.model import BaseModel
from torch import Tensor

from mmped.errors import InputError
from mmped.trajectory.laformer.decoder import MixtureDecoder, Refinement, Relative
from mmped.trajectory.laformer.encoder import Fusion, GlobalGraph, PolylineEncoder, Tokens
from mmped.trajectory.laformer.lane_scoring import LaneScores, LaneScoring
from mmped.trajectory.laformer.loss import ForecastLoss
from mmped.trajectory.settings import choose
from mmped.trajectory.vectors import Sample, forecasts_of

Batch = dict[str, Tensor]


class Encoded(NamedTuple):
    """The scene, as each target understands it."""

    target: Tensor  # (B, D)
    modes: Tensor  # (B, K, D)
    logits: Tensor  # (B, K)
    lanes: LaneScores | None


@MODELS.register_module()
class LAformer(BaseModel):
    """The defaults are those of the paper's nuScenes model with five modes.

    Args:
        future_steps: T.
        width, depth, heads: of the tokens, and of the fusion of tracks and lanes.
        modes: K.
        lanes: whether there is a map at all.
        lane_scoring: at every step, at the last step only, or ``None``.
        top_k: the lane slices kept for each step.
        latent_size: of z, which is drawn in training and zero afterwards. 0 for none.
        refinement: whether there is a second stage. :class:`SecondStageHook` says when it begins.
        relative: the fields of :class:`Relative`, to predict steps and not positions. This is not
            in the paper; it lets a short run start from constant velocity.
        loss: the fields of :class:`ForecastLoss`.
    """

    def __init__(
        self,
        *,
        future_steps: int = 12,
        width: int = 64,
        depth: int = 1,
        heads: int = 8,
        modes: int = 5,
        lanes: bool = True,
        lane_scoring: Literal['dense', 'endpoint'] | None = 'dense',
        scoring_heads: int = 32,
        top_k: int = 2,
        latent_size: int = 2,
        refinement: bool = True,
        relative: dict[str, Any] | None = None,
        dropout: float = 0.1,
        loss: dict[str, float] | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.latent_size = latent_size
        self.criterion = ForecastLoss(**loss or {})
        self.track_encoder = PolylineEncoder(width, residual=True)
        self.lane_encoder = PolylineEncoder(width, residual=False) if lanes else None
        self.lane_fusion = Fusion(width, depth, heads, dropout, memory=True) if lanes else None
        self.track_fusion = Fusion(width, depth, heads, dropout, memory=lanes)
        self.global_graph = GlobalGraph(width)
        self.lane_scoring = None
        if lanes and lane_scoring:
            steps = choose(dict(dense=future_steps, endpoint=1), 'lane_scoring', lane_scoring)
            self.lane_scoring = LaneScoring(width, steps, top_k, scoring_heads, dropout)
        summary = 2 * width if self.lane_scoring else width
        anchor = None if relative is None else Relative(**relative)
        self.decoder = MixtureDecoder(summary, width, modes, future_steps, latent_size, anchor)
        self.refinement = Refinement(width) if refinement else None
        # Saved, so that a checkpoint from stage one does not apply a refinement that is untrained.
        self.stage: Tensor
        self.register_buffer('stage', torch.tensor(2 if refinement else 1))

    def init_weights(self) -> None:
        """Each layer is built as it should start."""

    def forward(
        self, inputs: Batch, data_samples: Sequence[Sample] = (), mode: str = 'tensor'
    ) -> Any:
        if mode == 'loss':
            return self.loss(inputs)
        outputs = self.predict(inputs)
        if mode == 'tensor':
            return outputs
        arrays = {name: output.detach().cpu().numpy() for name, output in outputs.items()}
        return [vars(forecast) for forecast in forecasts_of(data_samples, arrays)]

    def encode(self, inputs: Batch) -> Encoded:
        tracks, lanes = self.track_encoder(inputs['tracks'], inputs['track_sizes']), None
        if self.lane_encoder and self.lane_fusion:
            lanes = self.lane_encoder(inputs['lanes'], inputs['lane_sizes'])
            lanes = self.lane_fusion(lanes, tracks)
        tracks = self.track_fusion(tracks, lanes)
        target = tracks.groups.first(tracks.values)
        polylines: list[Tokens] = [tracks, lanes] if lanes else [tracks]
        summary, scores = self.global_graph(target, *polylines), None
        if self.lane_scoring:
            scores = self.lane_scoring(lanes, target, summary)
            summary = torch.cat([summary, scores.summary], -1)
        modes, logits = self.decoder(summary, target)
        return Encoded(target, modes, logits, scores)

    def _unroll(
        self, modes: Tensor, latent: Tensor, target: Tensor, past: Tensor, refine: bool
    ) -> tuple[Tensor, Tensor]:
        """Points (T, B, modes, 2), and the states behind them."""
        unrolled = self.decoder.unroll(modes, latent, target, past)
        if not (refine and self.refinement):
            return unrolled.locations, unrolled.states
        return unrolled.locations + self.refinement(unrolled, target, past), unrolled.states

    def predict(self, inputs: Batch) -> Batch:
        """``trajectories`` (B, K, T, 2) in each target's frame, ``probabilities`` (B, K), and with
        lane scoring ``lane_probabilities`` (B, steps, S). ``inputs['latent']`` may give z.
        """
        target, modes, logits, lanes = self.encode(inputs)
        latent = inputs.get('latent', torch.zeros_like(modes[..., : self.latent_size]))
        points, _ = self._unroll(modes, latent, target, inputs['past'], bool(self.stage == 2))
        outputs = dict(trajectories=points.permute(1, 2, 0, 3), probabilities=logits.softmax(-1))
        if lanes:
            outputs['lane_probabilities'] = lanes.log_probabilities.exp()
        return outputs

    def loss(self, inputs: Batch) -> Batch:
        truth, past, refine = (
            inputs['future'].transpose(0, 1),
            inputs['past'],
            bool(self.stage == 2),
        )
        if len(truth) != self.decoder.steps:
            raise InputError(
                f'the data has {len(truth)} future steps, and model.future_steps is '
                f'{self.decoder.steps}'
            )
        target, modes, logits, lanes = self.encode(inputs)
        latent = inputs.get('latent', torch.randn_like(modes[..., : self.latent_size]))
        # No gradient reaches the losing modes' points, so only the winner's are recorded.
        with torch.no_grad():
            points, _ = self._unroll(modes, latent, target, past, refine)
            errors = (points - truth[:, :, None]).norm(dim=-1).mean(0)
        torch.clear_autocast_cache()  # it now holds casts of the weights that have no gradient
        winner = errors.argmin(1)[:, None, None]
        modes, latent = modes.take_along_dim(winner, 1), latent.take_along_dim(winner, 1)
        points, states = (x[:, :, 0] for x in self._unroll(modes, latent, target, past, refine))

        criterion = self.criterion
        losses = dict(
            loss_laplace=criterion.laplace_term(points, self.decoder.scales(states), truth),
            loss_mode=criterion.mode_term(logits, errors),
        )
        if lanes:
            losses['loss_lane'] = criterion.lane_term(
                lanes.log_probabilities, inputs['lane_labels']
            )
        if refine:
            losses['loss_offset'] = criterion.offset_term(points, truth)
            losses['loss_angle'] = criterion.angle_term(points, truth)
        return losses
