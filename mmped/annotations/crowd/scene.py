"""A scene's layout: the camera, and where people and things stand.

A *spot* is a place on the ground, ``right + 1j * away`` in metres from the camera's foot. A *pixel*
is ``column + 1j * row`` from the image's top left corner.
"""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from mmped.annotations.crowd import backdrop, props
from mmped.annotations.crowd.drawing import Colour, Drawing, Polygon, hsv
from mmped.annotations.crowd.figure import Looks, random_looks
from mmped.annotations.crowd.pose import Pose, random_pose

ADULT_M = 1.7
BASE_AREA_PX = 320 * 256  # sizes in pixels below are for an image of this area
SMALLEST_PX, TALLEST_PX = 38, 170
ATTEMPTS = 8  # at finding a good place, after which the last one stands

# Fitted so that, once hidden people are left out, crowding 1 gives CrowdHuman's statistics.
PEOPLE = 26.3
CLOSE_SHARE = 0.165


@dataclass(frozen=True)
class Camera:
    """A level pinhole camera whose principal point is the middle of the horizon."""

    size: tuple[int, int]
    focal_px: float
    horizon_px: float
    height_m: float

    def pixel(self, spot: complex, up_m: float = 0.0) -> complex:
        offset = complex(spot.real, self.height_m - up_m) * self.focal_px / spot.imag
        return complex(self.size[0] / 2, self.horizon_px) + offset

    def spot(self, across: float, adult_px: float) -> complex:
        """Where an adult looks so tall, at that share of the image's width."""
        return complex((across - 0.5) * self.size[0], self.focal_px) * ADULT_M / adult_px


@dataclass(frozen=True)
class Person:
    spot: complex  # at time 0
    looks: Looks
    pose: Pose

    def spot_at(self, time_s: float) -> complex:
        distance_m = self.pose.speed * self.looks.height_m * time_s
        return self.spot + cmath.rect(distance_m, self.pose.heading)


@dataclass(frozen=True)
class Prop:
    spot: complex
    drawing: Drawing
    ignored: bool = False  # it shows people who are not to be counted


@dataclass(frozen=True)
class Scene:
    camera: Camera
    sun: float
    sky: Colour
    ground: Colour
    paving: list[Polygon]  # of spots
    props: list[Prop]
    people: list[Person]
    light_seed: int


def random_scene(rng: Random, size: tuple[int, int], crowding: float) -> Scene:
    zoom = math.sqrt(size[0] * size[1] / BASE_AREA_PX)
    tallest_px = zoom * rng.uniform(0.7, 1) * TALLEST_PX
    # The camera is as high as puts the feet of the nearest people at about the lower edge.
    horizon_px = size[1] * rng.uniform(0.05, 0.42)
    height_m = ADULT_M * (size[1] * rng.uniform(1, 1.12) - horizon_px) / tallest_px
    camera = Camera(size, zoom * rng.uniform(380, 520), horizon_px, height_m)

    sun = rng.choice([-1, 1])
    street_px = zoom * rng.uniform(15, 23)  # an adult's height at the house fronts
    ground = hsv(rng.choice([0.07, 0.11, 0.6]), rng.uniform(0.02, 0.22), rng.uniform(0.42, 0.78))
    count = max(1, round(PEOPLE * crowding * rng.gammavariate(7, 1 / 7)))
    return Scene(
        camera=camera,
        sun=sun,
        sky=hsv(rng.uniform(0.55, 0.6), rng.uniform(0.05, 0.45), rng.uniform(0.85, 1)),
        ground=ground,
        paving=backdrop.paving(rng, ground, camera.spot(0.5, street_px).imag),
        props=_props(rng, camera, sun, street_px, tallest_px),
        people=_people(rng, camera, count, zoom * SMALLEST_PX, tallest_px),
        light_seed=rng.getrandbits(32),
    )


def _props(
    rng: Random, camera: Camera, sun: float, street_px: float, tallest_px: float
) -> list[Prop]:
    placed = []
    edge = camera.spot(0, street_px)
    left_m = edge.real - rng.uniform(0, 4)
    while left_m < -edge.real:
        width_m = rng.uniform(5, 11)
        front = Drawing(sun)
        backdrop.house(front, rng, width_m)
        placed.append(Prop(complex(left_m + width_m / 2, edge.imag), front))
        left_m += width_m

    def scatter(draw: Callable[[Drawing, Random], None], far_px: float, near_px: float) -> None:
        drawing = Drawing(sun)
        draw(drawing, rng)
        for _ in range(ATTEMPTS):
            spot = camera.spot(rng.random(), rng.uniform(far_px, near_px))
            if all(abs(spot - other.spot) > 1.5 for other in placed):
                break
        placed.append(Prop(spot, drawing, ignored=draw in (props.poster, props.distant_crowd)))

    for draw in rng.choices([props.tree, props.car, props.lamp], [3, 2, 1], k=rng.randint(1, 4)):
        scatter(draw, 1.2 * street_px, 0.35 * tallest_px)
    for draw in rng.choices(props.OCCLUDERS, k=rng.randint(1, 4)):
        scatter(draw, 0.3 * tallest_px, 0.9 * tallest_px)
    for draw in rng.choices(props.LOOK_ALIKES, k=rng.randint(1, 4)):
        scatter(draw, 0.25 * tallest_px, 0.7 * tallest_px)
    if rng.random() < 0.5:
        scatter(props.distant_crowd, 1.02 * street_px, 1.1 * street_px)
    if rng.random() < 0.3:
        scatter(props.poster, 1.2 * street_px, 0.4 * tallest_px)
    return placed


def _people(
    rng: Random, camera: Camera, count: int, smallest_px: float, tallest_px: float
) -> list[Person]:
    """Place people alone or just behind a companion, mostly with their heads in view."""
    people: list[Person] = []
    outlines: list[tuple[complex, float]] = []  # each one's crown and height, in pixels
    for _ in range(count):
        companion = rng.choice(people) if people and rng.random() < CLOSE_SHARE else None
        height_m = rng.gauss(ADULT_M, 0.08)
        if companion:
            heading, stride = companion.pose.heading + rng.gauss(0, 0.1), companion.pose.stride
        else:
            heading = rng.uniform(0, math.tau)
            stride = rng.choices([0, rng.uniform(0.28, 0.44), 0.6], [30, 67, 3])[0]

        for _ in range(ATTEMPTS):
            if companion:
                behind = companion.spot * (1 + rng.uniform(0.25, 0.6) / companion.spot.imag)
                spot = behind + rng.choice([-1, 1]) * rng.uniform(0.1, 0.2)
            else:
                adult_px = smallest_px * (tallest_px / smallest_px) ** (rng.random() ** 1.2)
                spot = camera.spot(rng.random(), adult_px)
            outline = camera.pixel(spot, height_m), camera.focal_px * height_m / spot.imag
            if not any(_hides_head(outline, other) for other in outlines):
                break
        if not companion and outline[1] > 1.6 * smallest_px and rng.random() < 0.1:
            height_m *= 0.72  # a child
        outlines.append(outline)
        people.append(Person(spot, random_looks(rng, height_m), random_pose(rng, heading, stride)))
    return people


def _hides_head(one: tuple[complex, float], other: tuple[complex, float]) -> bool:
    """Roughly, whether the taller and so nearer of two outlines covers the other's head."""
    (crown, height), (far_crown, _) = (one, other) if one[1] > other[1] else (other, one)
    offset = (far_crown - crown) / height
    half_width = 0.07 if offset.imag < 0.1 else 0.15
    return abs(offset.real) < half_width and -0.06 < offset.imag < 0.9
