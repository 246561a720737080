"""LAformer's input for nuScenes: a row for each position, with the motion there."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from mmped.trajectory import ragged
from mmped.trajectory.ragged import Floats
from mmped.trajectory.road import RoadMap
from mmped.trajectory.scene import Kind, Scene
from mmped.trajectory.vectors import lane_slices
from mmped.trajectory.vectors.base import Vectoriser, direction
from mmped.trajectory.vectors.frame import AgentFrame

# The devkit's allowance for late annotations, and the longest gap that it differentiates over.
LATE_S = 0.15
LONGEST_GAP_S = 1.5
STANDING_M = 0.05


@dataclass(frozen=True)
class NuScenesVectoriser(Vectoriser):
    step_s: float = 0.5
    past_steps: int = 5
    future_steps: int = 12

    x_columns: ClassVar[list[int]] = [0]
    spin_columns: ClassVar[list[int]] = [4]
    index_column = 9

    @property
    def _window_s(self) -> float:
        return (self.past_steps - 1) * self.step_s + LATE_S

    def heading(self, scene: Scene, target: int) -> float:
        if scene.yaws is None:
            track, _ = self.own_past(scene, target)
            return direction(track[-1] - track[0])
        yaws = scene.yaws[target, scene.times_s > -self._window_s]
        yaws = yaws[~np.isnan(yaws)][-self.past_steps :]
        return float(np.mean(yaws if self.authors_conventions else np.unwrap(yaws)))

    def track_rows(self, scene: Scene, target: int, frame: AgentFrame) -> Floats:
        others = scene.present[scene.present != target]
        walks = scene.kinds[others] == Kind.PEDESTRIAN
        agents = np.concatenate([[target], others[~walks], others[walks]])[:, None]
        columns, real = ragged.latest(
            ~np.isnan(scene.past[agents[:, 0], :, 0]), self.past_steps + 2
        )
        times_s = np.where(real, scene.times_s[columns], np.nan)
        points = frame.enter(scene.past[agents, columns])
        yaws = None if scene.yaws is None else scene.yaws[agents, columns]
        motion = _motion(points, yaws, times_s)

        recent = times_s[:, 2:] > -self._window_s
        oldest = 2 + recent.argmax(1)[:, None]
        shown = np.maximum(np.arange(2, self.past_steps + 2), oldest)
        points = points[np.arange(len(points))[:, None], shown]
        kept = lane_slices.in_view(points).sum(1) > 0

        # The authors count the vehicles before some are dropped, and flag that many neighbours.
        vehicles = (~walks).sum() if self.authors_conventions else (~walks & kept[1:]).sum()
        rows = np.zeros((kept.sum(), self.past_steps, lane_slices.COLUMNS), np.float32)
        rows[..., 0:2] = points[kept]
        rows[..., 2:5] = (motion * recent[..., None])[kept]
        rows[..., 5] = 1
        rows[1 : 1 + vehicles, :, 6] = 1
        rows[0, :, 7] = 1
        rows[1 + vehicles :, :, 8] = 1
        rows[..., 10] = np.arange(self.past_steps)
        return rows

    def slices(self, road: RoadMap, frame: AgentFrame) -> lane_slices.Slices:
        return lane_slices.cropped_slices(road, frame, self.slice_points)


def _motion(points: Floats, yaws: Floats | None, times_s: Floats) -> Floats:
    """Speed, acceleration and yaw rate from the third step on; zero where they are undefined."""
    gaps = np.diff(times_s)
    gaps[gaps > LONGEST_GAP_S] = np.nan
    moves = np.diff(points, axis=1)
    distance = np.hypot(moves[..., 0], moves[..., 1])
    speed = distance / gaps
    if yaws is None:
        yaws = np.where(distance > STANDING_M, np.arctan2(moves[..., 1], moves[..., 0]), np.nan)
    turned = (np.diff(yaws)[:, 1 - gaps.shape[1] :] + np.pi) % (2 * np.pi) - np.pi
    motion = np.stack([speed[:, 1:], np.diff(speed) / gaps[:, 1:], turned / gaps[:, 1:]], -1)
    return np.where(np.isnan(motion), 0, motion)
