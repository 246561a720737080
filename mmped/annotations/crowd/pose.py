"""A skeleton in three dimensions that stands, walks, runs, crouches and gestures.

Lengths are shares of the standing height. Angles are radians, forward from straight down.
"""

import cmath
import math
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

THIGH, SHIN, ANKLE, SPINE, UPPER_ARM, FOREARM = 0.235, 0.235, 0.035, 0.295, 0.16, 0.145
LEFT, RIGHT = 1, -1
TILT = 0.12  # cameras look down a little, so that the farther foot is the higher one


class Gesture(NamedTuple):
    """An arm that does not swing: its two angles, and how far out its two joints are."""

    upper_arm: float
    forearm: float
    elbow_out: float
    wrist_out: float


GESTURES = {
    Gesture(0.15, 1.9, 0.02, -0.07): 4,  # reading a phone
    Gesture(0.7, 3.2, 0.04, -0.03): 2,  # calling
    Gesture(-0.45, 0.6, 0.09, 0.0): 3,  # hand on hip
    Gesture(1.7, 3.0, 0.08, 0.11): 1,  # waving
    Gesture(0.9, 1.5, 0.04, 0.07): 1,  # pointing
}


@dataclass(frozen=True)
class Pose:
    heading: float  # on the ground: 0 is to the right and pi / 2 away from the camera
    glance: float  # the head's turn from the heading
    stride: float  # the thighs' swing; 0 stands
    cadence_hz: float  # cycles of two steps
    phase: float
    crouch: float
    lean: float
    stance: float  # how far each foot is from the middle
    gestures: dict[int, Gesture]  # by side

    @property
    def speed(self) -> float:
        """In heights a second, such that the feet do not slide."""
        return 4 * (THIGH + SHIN) * math.sin(self.stride) * self.cadence_hz


class Side(NamedTuple):
    """The joints of one side of the body, as points of a drawing."""

    shoulder: complex
    elbow: complex
    wrist: complex
    hip: complex
    knee: complex
    ankle: complex
    toe: complex


def random_pose(rng: Random, heading: float, stride: float) -> Pose:
    crouch = rng.uniform(0.7, 1.3) if not stride and rng.random() < 0.08 else 0.0
    busy = [side for side in (LEFT, RIGHT) if rng.random() < (0.12 if stride else 0.45)]
    gestures = rng.choices(list(GESTURES), list(GESTURES.values()), k=len(busy))
    return Pose(
        heading=heading,
        glance=rng.gauss(0, 0.35),
        stride=stride,
        cadence_hz=0.9 if stride < 0.5 else 1.3,
        phase=rng.uniform(0, math.tau),
        crouch=crouch,
        lean=rng.gauss(0, 0.04) + 0.5 * stride**2 + 0.4 * crouch,
        stance=rng.uniform(0.045, 0.065 if stride else 0.11) + 0.03 * crouch,
        gestures=dict(zip(busy, gestures, strict=True)),
    )


def _bone(length: float, angle: float) -> complex:
    """A bone seen from the side, as ``forward + 1j * up``."""
    return -1j * cmath.rect(length, angle)


def joints(pose: Pose, time_s: float, shoulder_out: float) -> dict[int, Side]:
    """Both sides of the body at that time, as the camera sees them."""
    cos, sin = math.cos(pose.heading), math.sin(pose.heading)
    phase = pose.phase + math.tau * pose.cadence_hz * time_s

    legs = {}
    for side in (LEFT, RIGHT):
        thigh = pose.stride * side * math.sin(phase) + 0.15 * pose.stride + pose.crouch
        lift = max(0.0, side * math.cos(phase + 0.5))  # the knee bends while the leg swings
        bend = pose.stride * (0.3 + 2.2 * lift**2) + 1.6 * pose.crouch
        knee = _bone(THIGH, thigh)
        legs[side] = knee, knee + _bone(SHIN, thigh - bend)
    hip = 1j * (ANKLE - min(ankle.imag for _, ankle in legs.values()))
    shoulder = hip - _bone(SPINE, -pose.lean)

    def project(point: complex, leftward: float) -> complex:
        away = point.real * sin + leftward * cos
        return complex(point.real * cos - leftward * sin, point.imag + TILT * away)

    sides = {}
    for side, (knee, ankle) in legs.items():
        swing = -pose.stride * side * math.sin(phase)
        swinging = Gesture(swing - 0.05, swing + 0.2 + 3 * pose.stride**2, 0.025, 0.035)
        arm = pose.gestures.get(side, swinging)
        elbow = shoulder + _bone(UPPER_ARM, arm.upper_arm)
        wrist = elbow + _bone(FOREARM, arm.forearm)
        sides[side] = Side(
            project(shoulder, side * shoulder_out),
            project(elbow, side * (shoulder_out + arm.elbow_out)),
            project(wrist, side * (shoulder_out + arm.wrist_out)),
            project(hip, side * 0.048),
            project(hip + knee, side * (0.048 + pose.stance) / 2),
            project(hip + ankle, side * pose.stance),
            project(hip + ankle + 0.065 - 0.018j, side * (pose.stance + 0.015)),
        )
    return sides
