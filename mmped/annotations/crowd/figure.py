"""A person's looks, and their drawing over the skeleton, in shares of the standing height."""

import cmath
import math
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from mmped.annotations.crowd.drawing import SHADE, Colour, Drawing, dim, dye, hsv
from mmped.annotations.crowd.pose import LEFT, RIGHT, Pose, Side, joints

SKINS = [(250, 214, 186), (236, 188, 152), (214, 160, 118), (176, 120, 82), (128, 84, 58)]
HAIRS = [(30, 26, 26), (44, 32, 26), (84, 54, 34), (140, 72, 38), (208, 170, 96), (190, 190, 192)]
SHOES = [(30, 30, 34), (72, 48, 34), (232, 232, 228)]
INK = (40, 28, 28)
CHILD_BELOW_M = 1.45


@dataclass(frozen=True)
class Looks:
    height_m: float
    girth: float
    skin: Colour
    hair: Colour
    top: Colour
    bottom: Colour
    accent: Colour  # of the pattern, the hat and the bag
    shoes: Colour
    hairstyle: str
    clothes: str
    pattern: str
    bag: str
    long_sleeves: bool


class Figure(NamedTuple):
    body: Drawing  # with the head
    head: Drawing
    keypoints: list[complex]  # COCO's 17, in its order
    turned_away: list[bool]  # for each: whether it is on the far side of the head


def random_looks(rng: Random, height_m: float) -> Looks:
    denim = hsv(rng.uniform(0.57, 0.64), rng.uniform(0.1, 0.6), rng.uniform(0.2, 0.6))
    clothes = rng.choices(['trousers', 'shorts', 'skirt', 'coat'], [11, 3, 3, 3])[0]
    return Looks(
        height_m=height_m,
        girth=rng.triangular(0.9, 1.45, 1.05),
        skin=dim(rng.choice(SKINS), rng.uniform(0.9, 1.02)),
        hair=rng.choice(HAIRS),
        top=dye(rng),
        bottom=denim if rng.random() < 0.6 else dye(rng),
        accent=dye(rng),
        shoes=rng.choice(SHOES),
        hairstyle=rng.choices(['short', 'long', 'bun', 'bald', 'hat'], [9, 5, 2, 1, 3])[0],
        clothes=clothes,
        pattern=rng.choices(['plain', 'stripes', 'open', 'print'], [4, 2, 3, 1])[0],
        bag=rng.choices(['none', 'backpack', 'shoulder', 'hand'], [6, 2, 1, 1])[0],
        long_sleeves=clothes == 'coat' or rng.random() < 0.6,
    )


def draw_figure(looks: Looks, pose: Pose, time_s: float, sun: float) -> Figure:
    sides = joints(pose, time_s, shoulder_out=0.095 * looks.girth)
    left, right = sides[LEFT], sides[RIGHT]
    far, near = (left, right) if math.cos(pose.heading) > 0 else (right, left)
    neck = (left.shoulder + right.shoulder) / 2
    pelvis = (left.hip + right.hip) / 2
    frontal = math.sin(pose.heading) < -0.5  # both arms are then in front of the trunk

    body = Drawing(sun, looks.height_m)
    if not frontal:
        _arm(body, looks, far)
    _leg(body, looks, far)
    _leg(body, looks, near)
    _trunk(body, looks, pose.heading, neck, pelvis)
    if frontal:
        _arm(body, looks, far)
    _arm(body, looks, near)
    if looks.bag == 'hand':
        body.limb(looks.accent, near.wrist - 0.07j, near.wrist - 0.12j, 0.045, 1.15)

    radius = 0.082 if looks.height_m < CHILD_BELOW_M else 0.068
    centre = neck + (neck - pelvis) * 0.2 + 1j * radius + 0.012 * math.cos(pose.heading)
    facing = pose.heading + pose.glance
    if looks.hairstyle == 'long' and math.sin(facing) > -0.3:
        nape = centre - 0.4 * radius * math.cos(facing)
        body.limb(looks.hair, nape, nape - 0.11j, 0.75 * radius, 0.8)
    head = Drawing(sun, looks.height_m)
    face, turned_away = _head(head, looks, facing, centre, radius)
    body.polygons += head.polygons

    limbs = [point for pair in zip(left[:6], right[:6], strict=True) for point in pair]
    return Figure(body, head, face + limbs, turned_away + [False] * len(limbs))


def _arm(body: Drawing, looks: Looks, side: Side) -> None:
    radius = 0.03 * looks.girth
    sleeve = dim(looks.top, 0.93)
    body.limb(sleeve, side.shoulder, side.elbow, radius, 0.85)
    forearm = sleeve if looks.long_sleeves else looks.skin
    body.limb(forearm, side.elbow, side.wrist, 0.8 * radius, 0.75)
    body.stroke(looks.skin, side.wrist, side.wrist + 0.2 * (side.wrist - side.elbow), 0.017)


def _leg(body: Drawing, looks: Looks, side: Side) -> None:
    radius = 0.048 * looks.girth
    shin = looks.skin if looks.clothes in ('shorts', 'skirt') else looks.bottom
    thigh = looks.skin if looks.clothes == 'skirt' else looks.bottom
    body.limb(shin, side.knee, side.ankle, 0.7 * radius, 0.68)
    body.limb(thigh, side.hip, side.knee, radius, 0.74)
    body.stroke(looks.shoes, side.ankle - 0.012j, side.toe, 0.023, 0.75)


def _trunk(body: Drawing, looks: Looks, heading: float, neck: complex, pelvis: complex) -> None:
    cos, sin = math.cos(heading), math.sin(heading)
    half = looks.girth * math.hypot(0.1 * sin, 0.068 * cos)  # the section is an ellipse

    def at(across: float, up: float) -> complex:
        """From -1 to 1 across the trunk, and from 0 at the hips to 1 at the shoulders."""
        return pelvis + (neck - pelvis) * up + across * half

    def garment(colour: Colour, profile: list[tuple[float, float]]) -> None:
        lit = [at(body.sun * width, up) for width, up in profile]
        shaded = [at(-body.sun * width, up) for width, up in reversed(profile)]
        edge = [at(-0.5 * body.sun * width, up) for width, up in reversed(profile)]
        body.polygon(dim(colour, SHADE), lit + shaded)
        body.polygon(colour, lit + edge)

    def backpack() -> None:
        body.limb(looks.accent, at(-1.2 * cos, 0.75), at(-1.25 * cos, 0.4), 0.062, 1.1)

    if looks.bag == 'backpack' and sin < 0:
        backpack()
    if looks.clothes == 'skirt':
        garment(looks.bottom, [(0.85, 0.2), (1.35, -0.7)])
    hem = (1.2, -0.55) if looks.clothes == 'coat' else (0.96, 0.02)
    body.stroke(dim(looks.skin, 0.8), at(0, 1), at(0, 1.25), 0.024)
    garment(looks.top, [(0.3, 1.15), (1.0, 1.08), (1.0, 0.7), (0.86, 0.32), hem])

    front = 0.8 * cos
    if looks.pattern == 'stripes':
        for up in (0.2, 0.48, 0.76):
            band = [at(-0.85, up), at(0.85, up), at(0.85, up + 0.08), at(-0.85, up + 0.08)]
            body.polygon(looks.accent, band)
    elif looks.pattern == 'open' and sin < -0.3:
        body.stroke(looks.accent, at(front, 1), at(front, 0.1), -0.028 * sin, 0.6)
    elif looks.pattern == 'print' and sin < -0.3:
        body.oval(looks.accent, at(front, 0.68), -0.04 * sin, 0.04)

    if looks.bag == 'backpack' and sin >= 0:
        backpack()
    elif looks.bag == 'shoulder':
        body.stroke(dim(looks.accent, 0.6), at(-0.6, 1.04), at(0.8, 0.15), 0.005)
        body.limb(looks.accent, at(0.7, 0.02), at(1.0, 0.02), 0.045)


def _head(
    head: Drawing, looks: Looks, facing: float, centre: complex, radius: float
) -> tuple[list[complex], list[bool]]:
    """Draw the head, and give the nose, eyes and ears and whether each is turned away."""
    cos, sin = math.cos(facing), math.sin(facing)
    across = 0.84 * radius

    def on_skull(leftward: float, up: float) -> complex:
        return centre + complex(across * math.cos(facing + leftward), radius * up)

    hair = dim(looks.skin, 0.92) if looks.hairstyle == 'bald' else looks.hair
    if looks.hairstyle == 'bun':
        head.oval(hair, on_skull(math.pi, 0.75), 0.42 * radius, 0.42 * radius)
    if looks.hairstyle == 'long':
        for leftward in (1.9, -1.9):
            head.stroke(hair, on_skull(leftward, 0.2), on_skull(leftward, -0.8), 0.36 * radius)
    # The face slides over the hair as the head turns, until only the jaw is left.
    jaw = hair if looks.hairstyle == 'long' and sin > 0.3 else dim(looks.skin, 0.85)
    head.oval(jaw, centre - 0.25j * radius, 0.8 * across, 0.78 * radius)
    head.ball(hair, centre + 0.2j * radius - 0.1 * across * cos, 1.08 * across, 0.86 * radius)
    if sin < 0.6:
        middle = centre + (0.36 + 0.3 * max(sin, 0)) * across * cos - 0.24j * radius
        head.oval(looks.skin, middle, (0.62 - 0.24 * sin) * across, 0.72 * radius)
    if looks.hairstyle == 'hat':
        brow = centre + 0.35j * radius
        dome = [brow + cmath.rect(across * 1.08, math.pi * step / 6) for step in range(7)]
        head.polygon(looks.accent, dome)
        head.stroke(dim(looks.accent, SHADE), brow - across * cos, brow + 1.5 * across * cos, 0.008)

    # Nose, left eye, right eye, left ear, right ear.
    places = [(0.0, -0.25), (0.45, 0.0), (-0.45, 0.0), (1.6, -0.1), (-1.6, -0.1)]
    points = [on_skull(leftward, up) for leftward, up in places]
    turned_away = [math.sin(facing + leftward) > 0.25 for leftward, _ in places]
    for eye in (0.45, -0.45):
        if math.sin(facing + eye) < -0.25:
            point = on_skull(eye, 0)
            head.stroke(INK, point, point - 0.004j, 0.004)
    if sin < -0.4:
        lips = dim(looks.skin, 0.65)
        head.polygon(lips, [on_skull(0.25, -0.52), on_skull(0, -0.58), on_skull(-0.25, -0.52)])
    return points, turned_away
