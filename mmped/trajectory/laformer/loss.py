"""LAformer's loss. Only the mode nearest to the truth, the winner, learns its trajectory."""

from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor


@dataclass(frozen=True)
class ForecastLoss:
    """Each term is averaged over scenes. Points are (T, B, 2).

    As in the authors' code, and unlike their paper, terms are summed over time, the angle aside,
    and lanes compete in a softmax.

    Attributes:
        lane, offset, angle: weights. The last two count in stage two.
        temperature_m: modes are taught probabilities that fall by e for each such distance of mean
            error.
    """

    lane: float = 0.9
    offset: float = 5.0
    angle: float = 2.0
    temperature_m: float = 1.0

    def lane_term(self, log_probabilities: Tensor, labels: Tensor) -> Tensor:
        last_steps = labels[:, -log_probabilities.shape[1] :, None]
        return -self.lane * log_probabilities.gather(2, last_steps).sum((1, 2)).mean()

    def mode_term(self, logits: Tensor, mean_errors: Tensor) -> Tensor:
        return F.cross_entropy(logits, F.softmax(-mean_errors / self.temperature_m, -1))

    def laplace_term(self, points: Tensor, scales: Tensor, truth: Tensor) -> Tensor:
        return (torch.log(2 * scales) + (truth - points).abs() / scales).sum((0, 2)).mean()

    def offset_term(self, points: Tensor, truth: Tensor) -> Tensor:
        return self.offset * (points - truth).norm(dim=-1).sum(0).mean()

    def angle_term(self, points: Tensor, truth: Tensor) -> Tensor:
        # The cosine between the bearings from the origin. One who stands still has no bearing.
        return -self.angle * F.cosine_similarity(points, truth, dim=-1, eps=1e-3).mean()
