"""What every way of turning a scene into rows has in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from mmped.errors import InputError
from mmped.trajectory import ragged
from mmped.trajectory.ragged import Floats, Ints
from mmped.trajectory.road import RoadMap
from mmped.trajectory.scene import Forecast, Scene
from mmped.trajectory.vectors import lane_slices
from mmped.trajectory.vectors.frame import AgentFrame


@dataclass(frozen=True, eq=False)
class Sample:
    """A scene as one target sees it. Arrays are in ``frame``; polylines are padded with zeros.

    Attributes:
        tracks: (N, rows, 32), the target first.
        lanes: (S, rows, 32). A scene with no lanes has one blank slice, so that none is empty.
        lane_points: (S, n, 2); S is 0 with no lanes.
        past: (H, 2), the target's, with its oldest position repeated if it is short.
        future: (T, 2), where all of it is known.
    """

    scene_id: str
    agent_id: str
    step_s: float
    frame: AgentFrame
    tracks: Floats
    lanes: Floats
    lane_points: Floats
    past: Floats
    future: Floats | None

    def lane_labels(self) -> Ints:
        assert self.future is not None
        if not len(self.lane_points):
            return np.zeros(len(self.future), int)
        return lane_slices.nearest_slices(self.lane_points, self.future)

    def forecast(
        self, trajectories: Floats, probabilities: Floats, lane_probabilities: Floats | None = None
    ) -> Forecast:
        """A model's output for this sample, back in the world."""
        order, leave = np.argsort(-probabilities, kind='stable'), self.frame.leave
        slices = len(self.lane_points)
        scored = lane_probabilities[:, :slices] if lane_probabilities is not None else None
        return Forecast(
            scene_id=self.scene_id,
            agent_id=self.agent_id,
            step_s=self.step_s,
            trajectories=leave(trajectories[order]),
            probabilities=probabilities[order].astype(float),
            past=leave(self.past),
            future=None if self.future is None else leave(self.future),
            lanes=leave(self.lane_points) if slices else None,
            lane_probabilities=scored if slices else None,
        )


@dataclass(frozen=True)
class Vectoriser(ABC):
    """Turns a scene and a target into a :class:`Sample`.

    Attributes:
        step_s: the model's time step. A scene at another rate is resampled.
        past_steps, future_steps: H and T.
        lanes: whether to read the map.
        slice_points: the points of a lane slice, about a metre apart.
        slice_stride: keep only every so many of them, for speed.
        numbered: rows hold their polyline's place in the scene, as in the paper. Without it, the
            order of neighbours and lanes does not matter, and short runs learn faster.
        authors_conventions: repeat the slips that the released weights were trained with.
    """

    step_s: float
    past_steps: int
    future_steps: int
    lanes: bool = True
    slice_points: int = 5
    slice_stride: int = 1
    numbered: bool = True
    authors_conventions: bool = False

    # Columns of a track's rows.
    x_columns: ClassVar[list[int]]
    spin_columns: ClassVar[list[int]] = []
    index_column: ClassVar[int | None] = None
    people_only: ClassVar[bool] = False

    @abstractmethod
    def heading(self, scene: Scene, target: int) -> float:
        """Radians in the world."""

    @abstractmethod
    def track_rows(self, scene: Scene, target: int, frame: AgentFrame) -> Floats:
        """(N, rows, 32), the target first."""

    def slices(self, road: RoadMap, frame: AgentFrame) -> lane_slices.Slices:
        return lane_slices.NO_SLICES

    def at_own_rate(self, scene: Scene) -> Scene:
        if abs(scene.step_s - self.step_s) < 1e-6:
            return scene
        # Speed and acceleration look two steps further back.
        return scene.resampled(self.step_s, self.past_steps + 2)

    def __call__(self, scene: Scene, target: int) -> Sample:
        scene = self.at_own_rate(scene)
        if np.isnan(scene.past[target, -1, 0]):
            raise InputError(
                f'{scene.id}: agent {scene.agent_ids[target]} is not seen at the last step'
            )
        frame = AgentFrame(scene.past[target, -1], self.heading(scene, target))
        tracks = self.track_rows(scene, target, frame)
        slices = (
            self.slices(scene.road, frame) if self.lanes and scene.road else lane_slices.NO_SLICES
        )
        if len(slices.counts):
            lane_rows = lane_slices.lane_rows(slices.thinned(self.slice_stride))
        else:
            lane_rows = np.zeros((1, 1, lane_slices.COLUMNS), np.float32)
        if self.numbered and self.index_column is not None:
            _number(tracks, self.index_column, first=0)
            _number(lane_rows, lane_slices.INDEX_COLUMN, first=len(tracks))

        future = scene.future[target, : self.future_steps]
        known = len(future) == self.future_steps and not np.isnan(future).any()
        return Sample(
            scene_id=scene.id,
            agent_id=scene.agent_ids[target],
            step_s=self.step_s,
            frame=frame,
            tracks=tracks,
            lanes=lane_rows,
            lane_points=slices.points,
            past=frame.enter(self.own_past(scene, target)[0]),
            future=frame.enter(future) if known else None,
        )

    def own_past(self, scene: Scene, target: int) -> tuple[Floats, int]:
        """The target's (H, 2) positions in the world, and how many of them were seen."""
        track = scene.past[target, -self.past_steps :]
        seen = ~np.isnan(track[:, 0])
        if seen.sum() == self.past_steps:
            return track, self.past_steps
        columns, real = ragged.latest(seen[None], self.past_steps)
        return track[columns[0]], int(real.sum())

    def mirrored(self, sample: Sample) -> Sample:
        """Left and right exchanged, for training."""
        turning = not self.authors_conventions
        tracks, lane_rows, flip = sample.tracks.copy(), sample.lanes.copy(), np.array([-1, 1])
        tracks[..., self.x_columns + self.spin_columns * turning] *= -1
        lane_rows[..., lane_slices.X_COLUMNS + [lane_slices.TURN_COLUMN] * turning] *= -1
        return replace(
            sample,
            tracks=tracks,
            lanes=lane_rows,
            lane_points=sample.lane_points * flip,
            past=sample.past * flip,
            future=None if sample.future is None else sample.future * flip,
        )


def _number(rows: Floats, column: int, first: int) -> None:
    rows[..., column] = np.arange(first, first + len(rows))[:, None] * rows.any(-1)


def nearest(scene: Scene, target: int, count: int, reach_m: float = np.inf) -> Ints:
    """The target, and so many of those who are nearest to it now."""
    distance = np.hypot(*(scene.past[:, -1] - scene.past[target, -1]).T)
    distance[target] = -1
    order = np.argsort(distance, kind='stable')[: count + 1]
    return order[distance[order] < reach_m]


def direction(vector: Floats) -> float:
    return float(np.arctan2(vector[1], vector[0]))
