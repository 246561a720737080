"""Generated road scenes: vehicles that near a junction, whose shape only the map tells.

Three to five roads meet at random angles. Each has a lane in and a lane out, and may bend. A
vehicle takes one of the ways out at random, and slows for the curves ahead of it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mmped.trajectory.ragged import Floats
from mmped.trajectory.readers.source import Source
from mmped.trajectory.road import RoadMap
from mmped.trajectory.scene import Kind, Scene

PAST_STEPS, FUTURE_STEPS, STEP_S = 7, 12, 0.5
MOUTH_M, ROAD_M, HALF_LANE_M = 11.0, 70, 1.75
SIDEWAYS_ACCELERATION, BRAKING = 2.5, 1.2  # m/s²
NOISE_M = 0.03

# Points are complex numbers here, so that turning is multiplying.


def _road(angle: float, bend: float) -> tuple[np.ndarray, np.ndarray]:
    """The lane in and the lane out, for traffic that keeps right."""
    ahead = np.exp(1j * (angle + bend * np.arange(ROAD_M)))
    middle = MOUTH_M * ahead[0] + np.cumsum(ahead)
    return (middle + 1j * HALF_LANE_M * ahead)[::-1], middle - 1j * HALF_LANE_M * ahead


def _connector(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """The cubic Bézier curve that joins two lanes smoothly."""
    start, end = before[-1], after[0]
    reach = 0.4 * abs(end - start)
    controls = start, start + reach * (start - before[-2]), end - reach * (after[1] - end), end
    t = np.linspace(0, 1, 16)
    weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3
    return np.dot(controls, weights)


def _drive(route: np.ndarray, random: np.random.Generator) -> Floats:
    """(steps, 3): x, y and yaw of a vehicle that is within 25 m of the junction now."""
    edges = np.diff(route)
    along, yaws = np.append(0, np.abs(edges).cumsum()), np.unwrap(np.angle(edges))
    curvature = np.abs(np.gradient(yaws, along[:-1])) + 1e-6
    limit = np.minimum(random.uniform(4, 10) ** 2, SIDEWAYS_ACCELERATION / curvature)
    # No faster than allows braking for each limit ahead, or than reached from each one behind.
    gain = 2 * BRAKING * along[:-1]
    braking = np.minimum.accumulate((limit + gain)[::-1])[::-1] - gain
    speed = np.sqrt(np.minimum.accumulate(braking - gain) + gain)
    seconds = np.append(0, (np.abs(edges) / speed).cumsum())

    now = np.interp(ROAD_M - random.uniform(0, 25), along, seconds)
    times = now + STEP_S * np.arange(1 - PAST_STEPS, FUTURE_STEPS + 1)
    points = _as_xy(np.interp(times, seconds, route))
    points += random.normal(0, NOISE_M, points.shape)
    return np.column_stack([points, np.angle(np.exp(1j * np.interp(times, seconds[:-1], yaws)))])


def _as_xy(points: np.ndarray) -> Floats:
    return np.column_stack([points.real, points.imag])


def junction(seed: int, number: int) -> Scene:
    """A scene with a target on each road."""
    random = np.random.default_rng([seed, number])
    arms = random.integers(3, 6)
    least = np.radians(50)
    gaps = least + random.dirichlet(np.full(arms, 3)) * (2 * np.pi - arms * least)
    angles = random.uniform(0, 2 * np.pi) + gaps.cumsum()
    ins, outs = zip(*(_road(angle, random.normal(0, 0.006)) for angle in angles), strict=True)
    joins = {
        (a, b): _connector(ins[a], outs[b]) for a in range(arms) for b in range(arms) if a != b
    }

    exits = (np.arange(arms) + random.integers(1, arms, arms)) % arms
    routes = [np.concatenate([ins[a], joins[a, b][1:-1], outs[b]]) for a, b in enumerate(exits)]
    poses = np.stack([_drive(route, random) for route in routes])
    name = f'junction-{seed}-{number}'
    lanes = [_as_xy(lane) for lane in (*ins, *outs, *joins.values())]
    return Scene(
        id=name,
        agent_ids=list(map(str, range(arms))),
        kinds=np.full(arms, Kind.VEHICLE, np.int8),
        past=poses[:, :PAST_STEPS, :2],
        future=poses[:, PAST_STEPS:, :2],
        step_s=STEP_S,
        times_s=STEP_S * np.arange(1 - PAST_STEPS, 1),
        targets=list(range(arms)),
        yaws=poses[:, :PAST_STEPS, 2],
        road=RoadMap.from_centrelines(lanes, np.arange(len(lanes)) >= 2 * arms, name),
    )


@dataclass(frozen=True)
class GeneratedJunctions(Source):
    count: int
    seed: int = 0

    def files(self) -> list[Path]:
        return []

    def parts(self) -> Sequence[int]:
        return range(self.count)

    def read(self, part: int) -> list[Scene]:
        return [junction(self.seed, part)]
