"""Moving agents on a road, and what is predicted for them.

Shapes: N agents, H steps seen, T steps ahead, K modes. Every position here is in metres in the
*world frame*, the dataset's own right-handed one. Models work in an agent's frame, which
:mod:`mmped.trajectory.vectors` enters and leaves.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mmped.errors import InputError
from mmped.parsing import plain
from mmped.trajectory.ragged import Floats, Ints
from mmped.trajectory.road import FARTHEST_M, RoadMap

MAX_AGENTS = 10_000
MAX_POSITIONS = 20_000_000  # agents × steps


class Kind(IntEnum):
    PEDESTRIAN = 0
    VEHICLE = 1
    EGO = 2  # the vehicle that recorded the scene
    UNKNOWN = 3


@dataclass(frozen=True, eq=False)
class Scene:
    """One moment, with what led up to it.

    Attributes:
        id: the name that the benchmark gives it.
        agent_ids: (N,) names.
        kinds: (N,) of :class:`Kind`.
        past: (N, H, 2), oldest first and ending now. NaN where an agent was not seen.
        future: (N, T, 2), likewise. T is 0 where the future is not known.
        step_s: the nominal time between steps.
        times_s: (H,), when the past steps really were, ending at 0.
        targets: the agents that the benchmark scores.
        yaws: (N, H) radians, counter-clockwise from +x, where the data has them.
    """

    id: str
    agent_ids: list[str]
    kinds: np.ndarray
    past: np.ndarray
    future: np.ndarray
    step_s: float
    times_s: np.ndarray
    targets: list[int]
    yaws: np.ndarray | None = None
    road: RoadMap | None = None

    @classmethod
    def from_arrays(
        cls,
        past: ArrayLike,
        step_s: float,
        *,
        kinds: str | Sequence[str] = 'pedestrian',
        agent_ids: Sequence[Any] | None = None,
        lanes: Sequence[ArrayLike] | None = None,
        id: str = 'scene',
    ) -> 'Scene':
        """A checked scene whose targets are all who are seen at the last step.

        Args:
            past: (N, H, 2), or (H, 2) for one agent.
            kinds: ``'pedestrian'``, ``'vehicle'``, ``'ego'`` or ``'unknown'``, for all or each.
            lanes: centrelines, each (n, 2) in its driving direction.
        """
        tracks = _checked_tracks(past)
        agents, steps = tracks.shape[:2]
        if not 1e-3 <= step_s <= 60:
            raise InputError(f'step_s is {step_s}; it is the seconds between steps, 0.001 to 60')
        names = list(map(str, range(agents) if agent_ids is None else agent_ids))
        if len(set(names)) != agents or len(names) != agents:
            raise InputError(f'{agents} tracks need {agents} different agent ids')
        scene = cls(
            id=id,
            agent_ids=names,
            kinds=_checked_kinds([kinds] * agents if isinstance(kinds, str) else kinds, agents),
            past=tracks,
            future=np.zeros((agents, 0, 2)),
            step_s=step_s,
            times_s=step_s * np.arange(1 - steps, 1),
            targets=[],
            road=None if lanes is None else RoadMap.from_centrelines(lanes),
        )
        return replace(scene, targets=scene.present.tolist())

    @property
    def present(self) -> Ints:
        """The agents that are seen now."""
        return np.flatnonzero(~np.isnan(self.past[:, -1, 0]))

    def resampled(self, step_s: float, past_steps: int) -> 'Scene':
        """The same motion at another rate."""
        future_times = self.step_s * np.arange(1, self.future.shape[1] + 1)
        future_steps = int(self.step_s * self.future.shape[1] / step_s + 1e-6)
        old = np.concatenate([self.times_s, future_times])
        times_s = step_s * np.arange(1 - past_steps, 1)
        ahead = step_s * np.arange(1, future_steps + 1)
        whole = np.concatenate([self.past, self.future], axis=1)
        return replace(
            self,
            # From the past alone: a line across a gap that spans now would leak the future.
            past=_interpolated(self.past, self.times_s, times_s),
            future=_interpolated(whole, old, ahead),
            step_s=step_s,
            times_s=times_s,
            yaws=None,
        )


def check_size(agents: int, steps: int, source: object = 'the scene') -> None:
    if agents > MAX_AGENTS or agents * steps > MAX_POSITIONS:
        raise InputError(
            f'{source}: {agents:,} agents over {steps:,} steps; the limits are {MAX_AGENTS:,} '
            f'agents and {MAX_POSITIONS:,} positions'
        )


def _checked_tracks(past: ArrayLike) -> Floats:
    try:
        tracks = np.array(past, float, ndmin=3)
    except (TypeError, ValueError):
        raise InputError('tracks are numbers, equally many for each; fill gaps with NaN') from None
    if tracks.ndim != 3 or tracks.shape[1] == 0 or tracks.shape[2] != 2:
        raise InputError(f'tracks are shaped (agents, steps, 2), not {np.shape(past)}')
    check_size(*tracks.shape[:2])
    if (np.abs(tracks) > FARTHEST_M).any():
        raise InputError('a track has a position that is infinite, or beyond 1e9 m')
    tracks[np.isnan(tracks).any(-1)] = np.nan
    return tracks


def _checked_kinds(kinds: Sequence[str], agents: int) -> Ints:
    if len(kinds) != agents:
        raise InputError(f'{agents} tracks have {len(kinds)} kinds')
    for kind in kinds:
        if plain(str(kind)).upper() not in Kind.__members__:
            raise InputError(f'no kind {kind!r}; choose from {", ".join(Kind.__members__).lower()}')
    return np.array([Kind[plain(kind).upper()] for kind in kinds], np.int8)


def _interpolated(tracks: Floats, old: Floats, new: Floats) -> Floats:
    result = np.full((len(tracks), len(new), 2), np.nan)
    for track, line in zip(tracks, result, strict=True):
        seen = ~np.isnan(track[:, 0])
        if seen.any():
            covered = (new > old[seen][0] - 1e-6) & (new < old[seen][-1] + 1e-6)
            for axis in range(2):
                line[covered, axis] = np.interp(new[covered], old[seen], track[seen, axis])
    return result


@dataclass(frozen=True, eq=False)
class Forecast:
    """Where one agent may go.

    Attributes:
        trajectories: (K, T, 2), most probable first. The first point is ``step_s`` from now.
        probabilities: (K,), summing to one.
        past: (H, 2), the agent's own, as the model saw it.
        future: (T, 2), the truth, where it is known.
        lanes: (S, n, 2), the lane slices that the model scored.
        lane_probabilities: (T, S), that the agent is nearest to each slice at each step. Only the
            last step with endpoint scoring.
    """

    scene_id: str
    agent_id: str
    step_s: float
    trajectories: Floats
    probabilities: Floats
    past: Floats
    future: Floats | None = None
    lanes: Floats | None = None
    lane_probabilities: Floats | None = None
