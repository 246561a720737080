"""The benchmarks' scores of a forecast."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mmped.errors import InputError
from mmped.trajectory.ragged import Floats
from mmped.trajectory.scene import Forecast
from mmped.trajectory.settings import choose

MISS_THRESHOLD_M = 2.0


@dataclass(frozen=True)
class Protocol:
    """
    Attributes:
        modes: each n for which the n most probable modes are scored.
        by_endpoint: minADE is that of the mode with the best endpoint, not the least of any, and
            brier-minFDE is reported.
        miss_anywhere: a mode misses if any step is 2 m or more off, not if its last is over 2 m.
    """

    modes: tuple[int, ...]
    by_endpoint: bool = False
    miss_anywhere: bool = False


PROTOCOLS = {
    'argoverse1': Protocol((1, 6), by_endpoint=True),
    'argoverse2': Protocol((1, 6), by_endpoint=True),
    'nuscenes': Protocol((1, 5, 10), miss_anywhere=True),
    'nuscenes_laformer': Protocol((1, 5, 10)),  # the authors' script; not official
    'eth_ucy': Protocol((1, 20)),
}


def scene_scores(
    trajectories: Floats, probabilities: Floats, future: Floats, protocol: Protocol, modes: int
) -> dict[str, Floats]:
    """(B,) scores, from (B, K, T, 2), (B, K) and (B, T, 2)."""
    rows = np.arange(len(future))
    kept = np.argsort(-probabilities, axis=1, kind='stable')[:, :modes]
    errors = np.linalg.norm(trajectories[rows[:, None], kept] - future[:, None], axis=-1)
    ade, fde = errors.mean(-1), errors[..., -1]
    best = fde.argmin(1)
    scores = dict(minADE=ade.min(1), minFDE=fde.min(1), MR=fde.min(1) > MISS_THRESHOLD_M)
    if protocol.miss_anywhere:
        scores['MR'] = errors.max(-1).min(1) >= MISS_THRESHOLD_M
    if protocol.by_endpoint:
        weights = probabilities[rows[:, None], kept]
        scores['minADE'] = ade[rows, best]
        scores['brier-minFDE'] = fde.min(1) + (1 - weights[rows, best] / weights.sum(1)) ** 2
    return scores


def score_forecasts(
    forecasts: Sequence[Forecast], protocol: str, modes: Sequence[int] | None = None
) -> dict[str, float]:
    """Means over the forecasts, named as in ``minFDE_6``. Metres; ``MR`` is the share missed."""
    rules = choose(PROTOCOLS, 'protocol', protocol)
    for forecast in forecasts:
        if forecast.future is None or len(forecast.future) != forecast.trajectories.shape[1]:
            raise InputError(
                f'{forecast.scene_id}: agent {forecast.agent_id} lacks the '
                f'{forecast.trajectories.shape[1]} future steps that scoring needs'
            )
    trajectories, probabilities, future = (
        np.array([getattr(forecast, name) for forecast in forecasts], float)
        for name in ('trajectories', 'probabilities', 'future')
    )
    return {
        f'{name}_{n}': float(values.mean())
        for n in modes or rules.modes
        for name, values in scene_scores(trajectories, probabilities, future, rules, n).items()
    }
