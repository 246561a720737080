"""Input for people with no map: the target and its nearest neighbours, step by step."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from mmped.trajectory.ragged import Floats
from mmped.trajectory.scene import Scene
from mmped.trajectory.vectors import lane_slices
from mmped.trajectory.vectors.base import Vectoriser, direction, nearest
from mmped.trajectory.vectors.frame import AgentFrame

# Each is brought to about unit size; a change of pace is small, and tells the most.
POSITION_UNIT_M = 3.0
ACCELERATION_UNIT = 0.5
REACH_M = 10.0


@dataclass(frozen=True)
class PedestrianVectoriser(Vectoriser):
    step_s: float = 0.4
    past_steps: int = 8
    future_steps: int = 12
    lanes: bool = False
    neighbours: int = 4

    x_columns: ClassVar[list[int]] = [0, 2, 4]
    people_only = True

    def heading(self, scene: Scene, target: int) -> float:
        track, _ = self.own_past(scene, target)
        moves = track[-1] - track[-2::-1]
        return direction(moves[moves.any(1).argmax()])  # the last move, however long ago

    def track_rows(self, scene: Scene, target: int, frame: AgentFrame) -> Floats:
        agents = nearest(scene, target, self.neighbours, REACH_M)
        points = frame.enter(scene.past[agents, -self.past_steps :])
        velocity = (points[:, 1:] - points[:, :-1]) / self.step_s

        rows = np.zeros((len(points), self.past_steps, lane_slices.COLUMNS), np.float32)
        first = self.past_steps - points.shape[1]
        rows[:, first:, 0:2] = points / POSITION_UNIT_M
        rows[:, first + 1 :, 2:4] = velocity
        rows[:, first + 2 :, 4:6] = (velocity[:, 1:] - velocity[:, :-1]) / self.step_s
        rows[..., 4:6] /= ACCELERATION_UNIT
        rows[:, first + 1 :, 6] = ~np.isnan(velocity[..., 0])
        rows[0, :, 7] = 1
        rows[np.isnan(rows)] = 0
        return rows[:, 1:]
