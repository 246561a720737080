"""Where tracked people have walked on the ground, and where they will.

Legend: N people, H recent frames, S steps of the forecaster.
"""

from collections import deque
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from mmped.errors import InputError
from mmped.video.ground import GroundPlane, feet

if TYPE_CHECKING:
    from mmped.deploy.forecaster import Forecaster
    from mmped.trajectory import Forecast

PAST_STEPS = 8
LEAST_STEPS = 3  # fewer say little about a direction
PLAUSIBLE_HEIGHT_M = (0.25, 4.0)
HEIGHTS_TO_JUDGE = 10
WHOLE_SHARE = 0.8  # of a person's usual height: a shorter box has lost their legs


class Paths:
    """Takes a video's tracks frame by frame, and forecasts them once in each step of the model."""

    def __init__(self, ground: GroundPlane, forecaster: 'Forecaster', fps: float) -> None:
        self.ground, self.forecaster, self.fps = ground, forecaster, fps
        self.step_s = forecaster.vectoriser.step_s
        self._frames_a_step = max(round(self.step_s * fps), 1)
        # By identity, x and y on the ground and the height.
        self._recent: deque[dict[int, NDArray]] = deque(maxlen=PAST_STEPS * self._frames_a_step)
        self._heights_m: list[float] = []
        self._frames = 0

    def update(
        self, ids: NDArray, boxes: NDArray, size: tuple[int, int]
    ) -> 'list[Forecast] | None':
        """The forecasts that start at this frame, or None if it lies between two steps."""
        if self._frames == 0:
            self.ground = self.ground.containing((size[0] / 2, size[1]))
        self._frames += 1
        spots = np.column_stack([self.ground.to_metres(feet(boxes)), self.ground.heights_m(boxes)])
        # A box that ends with the picture was cut there, somewhere above the feet.
        on_ground = np.isfinite(spots).all(1) & (np.abs(boxes[:, 3] - size[1]) > 1)
        self._recent.append(dict(zip(ids[on_ground].tolist(), spots[on_ground], strict=True)))
        if not self._is_in_metres(spots[on_ground, 2]) or self._frames % self._frames_a_step:
            return None
        return self._forecast()

    def _is_in_metres(self, heights_m: NDArray) -> bool:
        """False until enough people have been seen to tell."""
        if len(self._heights_m) < HEIGHTS_TO_JUDGE:
            self._heights_m.extend(heights_m)
        if len(self._heights_m) < HEIGHTS_TO_JUDGE:
            return False
        height_m = np.median(self._heights_m)
        if not PLAUSIBLE_HEIGHT_M[0] <= height_m <= PLAUSIBLE_HEIGHT_M[1]:
            raise InputError(
                f'{self.ground.name}: makes people {height_m:.3g} m tall; '
                "it must turn this video's pixels into metres"
            )
        return True

    def _forecast(self) -> 'list[Forecast]':
        ids = list(self._recent[-1])
        if not ids:
            return []
        unseen = np.full(3, np.nan)
        tracks = np.array([[frame.get(id, unseen) for frame in self._recent] for id in ids])
        heights_m = tracks[:, :, 2]
        tracks[heights_m < WHOLE_SHARE * np.nanmedian(heights_m, 1, keepdims=True)] = np.nan
        times_s = np.arange(1 - len(self._recent), 1) / self.fps
        steps_s = np.arange(1 - PAST_STEPS, 1) * self.step_s
        past = smoothed(tracks[:, :, :2], times_s, steps_s, max(self.step_s, 1 / self.fps))
        seen = np.isfinite(past[:, :, 0])
        # Newcomers get no forecast, but the others may make way for them.
        targets = list(compress(ids, seen[:, -1] & (seen.sum(1) >= LEAST_STEPS)))
        return self.forecaster(past, targets, step_s=self.step_s, agent_ids=ids) if targets else []


def smoothed(tracks: NDArray, times_s: NDArray, steps_s: NDArray, width_s: float) -> NDArray:
    """(N, S, 2) positions from (N, H, 2) ones, which are NaN where a person was not seen.

    A box's lower edge jitters by decimetres, which a forecaster would take for speed. Each step
    is read off a line through the positions around it, which unlike their mean does not lag.
    """
    seen = np.isfinite(tracks[:, None, :, 0])
    lag = times_s - steps_s[:, None]
    weights = seen * np.exp(-0.5 * (lag / width_s) ** 2) + 1e-300
    weights /= weights.sum(2, keepdims=True)
    mean_lag = (weights * lag).sum(2, keepdims=True)
    centred = lag - mean_lag
    spread = (weights * centred**2).sum(2, keepdims=True) + 1e-9
    positions = (weights * (1 - mean_lag * centred / spread)) @ np.nan_to_num(tracks)
    near = (seen & (np.abs(lag) <= width_s / 2)).any(2, keepdims=True)
    return np.where(near, positions, np.nan)
