"""LAformer's input for Argoverse: a row for each pair of consecutive positions."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from mmped.trajectory.ragged import Floats
from mmped.trajectory.road import RoadMap
from mmped.trajectory.scene import Kind, Scene
from mmped.trajectory.vectors import lane_slices
from mmped.trajectory.vectors.base import Vectoriser, direction, nearest
from mmped.trajectory.vectors.frame import AgentFrame


@dataclass(frozen=True)
class ArgoverseVectoriser(Vectoriser):
    step_s: float = 0.1
    past_steps: int = 20
    future_steps: int = 30
    # Neither is in the paper; both are for short runs.
    neighbours: int | None = None  # keep only so many, the nearest
    velocities: bool = False  # spell each move out, which a network is slow to learn to do

    x_columns: ClassVar[list[int]] = [0, 2, 11]
    index_column = 8

    def heading(self, scene: Scene, target: int) -> float:
        track, _ = self.own_past(scene, target)
        recent = track[-6:]
        return direction((recent[2:] - recent[:-2]).sum(0))

    def track_rows(self, scene: Scene, target: int, frame: AgentFrame) -> Floats:
        past, times_s = scene.past[:, -self.past_steps :], scene.times_s[-self.past_steps :]
        seconds = times_s - times_s[0] + self.step_s * (self.past_steps - len(times_s))
        seen = ~np.isnan(past[..., 0])
        is_target, is_ego = np.arange(len(past)) == target, scene.kinds == Kind.EGO
        if self.authors_conventions and is_ego[target]:
            is_ego[scene.targets[0]] = True  # the two agents exchange their labels
        is_ego &= ~is_target
        kept = np.flatnonzero((seen.sum(1) >= 2) | is_target)
        if self.neighbours is not None:
            kept = np.intersect1d(kept, nearest(scene, target, self.neighbours))
        kept = kept[np.argsort(-2 * is_target[kept] - is_ego[kept], kind='stable')]

        counts = seen[kept].sum(1, keepdims=True)
        pairs = np.maximum(counts - 1, 1)  # a target that is seen once pairs with itself
        rank = np.minimum(np.arange(pairs.max() + 1), counts - 1)
        columns = np.take_along_axis(np.argsort(~seen[kept], axis=1, kind='stable'), rank, 1)
        points = frame.enter(past[kept[:, None], columns])

        rows = np.zeros((len(kept), pairs.max(), lane_slices.COLUMNS), np.float32)
        number = np.arange(1, pairs.max() + 1)
        rows[..., 0:2] = points[:, :-1]
        rows[..., 2:4] = points[:, 1:]
        rows[..., 4] = seconds[columns[:, 1:]]
        rows[..., 5] = is_ego[kept, None]
        rows[..., 6] = is_target[kept, None]
        rows[..., 7] = ~(is_ego | is_target)[kept, None]
        rows[..., 9] = number
        rows[..., 10] = scene.kinds[kept, None] == Kind.PEDESTRIAN  # never in Argoverse 1
        if self.velocities:
            rows[..., 11:13] = np.diff(points, axis=1) / self.step_s
        rows[number > pairs] = 0
        return rows

    def slices(self, road: RoadMap, frame: AgentFrame) -> lane_slices.Slices:
        return lane_slices.subdivided_slices(road, frame, self.slice_points)
