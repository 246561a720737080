"""Things in the street, drawn in metres: some hide people and some look like them."""

from random import Random

from mmped.annotations.crowd.drawing import Colour, Drawing, dim, dye, hsv
from mmped.annotations.crowd.figure import HAIRS, SKINS, draw_figure, random_looks
from mmped.annotations.crowd.pose import random_pose

IRON = (52, 56, 62)
GLASS = (74, 98, 118)


def _leaves(rng: Random) -> Colour:
    return hsv(rng.uniform(0.17, 0.36), rng.uniform(0.45, 0.7), rng.uniform(0.4, 0.62))


def car(drawing: Drawing, rng: Random) -> None:
    paint, nose = dye(rng), rng.choice([-1, 1])

    def panel(colour: Colour, *points: complex) -> None:
        drawing.polygon(colour, [complex(nose * p.real, p.imag) for p in points])

    panel(paint, -1.85 + 0.8j, -1.4 + 1.38j, 0.35 + 1.42j, 1.05 + 0.92j, 1.8 + 0.8j, 1.9 + 0.5j)
    panel(dim(paint, 0.85), -1.87 + 0.82j, 1.8 + 0.8j, 1.95 + 0.55j, 1.9 + 0.24j, -1.9 + 0.24j)
    panel(GLASS, -1.55 + 0.92j, -1.28 + 1.29j, -0.52 + 1.31j, -0.52 + 0.92j)
    panel(GLASS, -0.42 + 0.92j, -0.42 + 1.31j, 0.3 + 1.32j, 0.85 + 0.92j)
    panel((250, 240, 200), 1.6 + 0.76j, 1.82 + 0.74j, 1.9 + 0.6j, 1.62 + 0.62j)
    for axle in (-1.2, 1.2):
        drawing.oval((28, 28, 30), axle + 0.32j, 0.33, 0.33)
        drawing.ball((186, 190, 196), axle + 0.32j, 0.19, 0.19)


def planter(drawing: Drawing, rng: Random) -> None:
    half, leaves, pot = rng.uniform(0.35, 0.8), _leaves(rng), dye(rng)
    for _ in range(int(14 * half)):
        centre = complex(rng.uniform(-0.8, 0.8) * half, rng.uniform(0.5, 0.8))
        drawing.ball(dim(leaves, rng.uniform(0.8, 1.2)), centre, 0.22, 0.2)
    drawing.box(dim(pot, 0.8), -half, 0, half, 0.42)
    drawing.box(pot, -half - 0.03, 0.38, half + 0.03, 0.46)


def bench(drawing: Drawing, rng: Random) -> None:
    wood = hsv(rng.uniform(0.05, 0.1), 0.55, rng.uniform(0.4, 0.7))
    for leg in (-0.65, 0.65):
        drawing.box(IRON, leg - 0.03, 0, leg + 0.03, 0.85)
    for slat in (0.38, 0.55, 0.72):
        drawing.box(dim(wood, 0.6 + slat / 2), -0.8, slat, 0.8, slat + 0.1)


def barrier(drawing: Drawing, rng: Random) -> None:
    half, metal = rng.uniform(0.6, 1.0), dye(rng)
    for bar in range(-4, 5):
        x = half * bar / 4
        drawing.stroke(metal, x + (0 if abs(bar) == 4 else 0.2j), x + 1j, 0.012)
    for rail in (0.2j, 1j):
        drawing.limb(metal, rail - half, rail + half, 0.025)
    if rng.random() < 0.6:
        drawing.box(dye(rng), -0.8 * half, 0.35, 0.8 * half, 0.9)
        drawing.box(dye(rng), -0.6 * half, 0.56, 0.6 * half, 0.7)


def litter_bin(drawing: Drawing, rng: Random) -> None:
    paint, top = dye(rng), rng.uniform(0.75, 1.1)
    drawing.box(dim(paint, 0.72), -0.25, 0, 0.25, top)
    drawing.box(paint, -0.12 * drawing.sun, 0, 0.25 * drawing.sun, top)
    drawing.box(IRON, -0.15, top - 0.22, 0.15, top - 0.1)
    drawing.ball(paint, 1j * top, 0.29, 0.07)


def tree(drawing: Drawing, rng: Random) -> None:
    leaves, crown = _leaves(rng), rng.uniform(3.2, 4.2)
    drawing.limb((104, 80, 58), 0.1j, 1j * crown, 0.13, 0.6)
    for clump in range(12):
        centre = complex(rng.uniform(-0.9, 0.9), crown + rng.uniform(-0.5, 1.0))
        radius = rng.uniform(0.4, 0.7)
        drawing.ball(dim(leaves, 0.75 + 0.04 * clump), centre, radius, 0.85 * radius)


def lamp(drawing: Drawing, rng: Random) -> None:
    top = 1j * rng.uniform(3, 4)
    drawing.limb(IRON, 0.05j, top, 0.05, 0.6)
    drawing.limb(IRON, 0.08j, 0.7j, 0.09, 0.8)
    drawing.ball((250, 244, 214), top, 0.18, 0.2)


def pillar(drawing: Drawing, rng: Random) -> None:
    """A bollard or post box with a person's size and colours, and a knob for a head."""
    top, radius = 1j * rng.uniform(0.9, 1.45), rng.uniform(0.11, 0.2)
    drawing.limb(dye(rng), 1j * radius, 0.55 * top, radius)
    drawing.limb(dye(rng), 0.6 * top, top - 1j * radius, 1.1 * radius)
    drawing.ball(rng.choice(SKINS + HAIRS), top + 0.11j, 0.11, 0.12)


def sign(drawing: Drawing, rng: Random) -> None:
    """A board for a trunk, on two legs and under a disc."""
    legs, top = dye(rng), rng.uniform(1.2, 1.55)
    for side in (-1, 1):
        drawing.limb(legs, side * rng.uniform(0.1, 0.28) + 0.04j, side * 0.1 + 0.9j, 0.04)
    drawing.ball(rng.choice([*SKINS, dye(rng)]), 1j * (top + 0.13), 0.14, 0.14)
    drawing.box(dye(rng), -0.23, 0.75, 0.23, top)
    for line in range(3):
        drawing.box(
            IRON, -0.16, top - 0.14 * line - 0.13, rng.uniform(0, 0.16), top - 0.14 * line - 0.1
        )


def topiary(drawing: Drawing, rng: Random) -> None:
    leaves = _leaves(rng)
    drawing.limb(dye(rng), 0.15j, 0.35j, 0.16, 1.25)
    drawing.ball(leaves, 0.92j, rng.uniform(0.2, 0.3), 0.48)
    drawing.ball(leaves, 1.52j, 0.14, 0.15)


def poster(drawing: Drawing, rng: Random) -> None:
    """A picture of a person, which is to be ignored."""
    drawing.box(IRON, -0.08, 0, 0.08, 0.6)
    drawing.box(IRON, -0.55, 0.55, 0.55, 2.3)
    drawing.box(hsv(rng.random(), 0.3, 0.95), -0.49, 0.61, 0.49, 2.24)
    pose = random_pose(rng, heading=rng.uniform(-2.4, -0.7), stride=0)
    model = draw_figure(random_looks(rng, 1.7), pose, 0, drawing.sun)
    drawing.add(model.body, 0.72j, 1.35)


def distant_crowd(drawing: Drawing, rng: Random) -> None:
    """People too small and too dense to tell apart, who are to be ignored."""
    half = rng.uniform(1.2, 3)
    for _ in range(int(6 * half)):
        x, height = rng.uniform(-half, half), 1j * rng.uniform(1.5, 1.9)
        trousers = dim(dye(rng), 0.6)
        for side in (-1, 1):
            drawing.stroke(trousers, x + side * rng.uniform(0.05, 0.2), x + 0.5 * height, 0.06)
        drawing.stroke(dye(rng), x + 0.55 * height, x + 0.73 * height, 0.18)
        drawing.stroke(rng.choice(SKINS + HAIRS), x + 0.9 * height, x + 0.94 * height, 0.09)


OCCLUDERS = (planter, bench, barrier, litter_bin, lamp)
LOOK_ALIKES = (pillar, sign, topiary)
