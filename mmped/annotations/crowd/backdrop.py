"""What lies behind and under the crowd: house fronts and paving, in metres."""

import cmath
import math
from random import Random

from mmped.annotations.crowd.drawing import Colour, Drawing, Polygon, dim, dye, hsv


def house(drawing: Drawing, rng: Random, width_m: float) -> None:
    """A front with a shop below and flats above."""
    wall = hsv(rng.gauss(0.07, 0.035), rng.uniform(0.08, 0.48), rng.uniform(0.55, 0.92))
    if rng.random() < 0.25:
        wall = hsv(rng.uniform(0.42, 0.65), rng.uniform(0.05, 0.25), rng.uniform(0.5, 0.85))
    glass = hsv(rng.uniform(0.53, 0.62), rng.uniform(0.2, 0.45), rng.uniform(0.3, 0.55))
    trim = dim(wall, rng.choice([0.7, 1.25]))
    half, floors = width_m / 2, rng.randint(1, 4)
    top = 3.9 + 2.7 * floors
    drawing.box(wall, -half, 0, half, top)
    drawing.box(dim(wall, 0.75), -half, 0, half, 3.3)
    drawing.box(trim, -half, top - 0.4, half, top)

    bays = round(width_m / rng.uniform(1.7, 2.4))
    pane = rng.uniform(0.22, 0.34) * width_m / bays
    for bay in range(bays):
        x = width_m * (bay + 0.5) / bays - half
        sill = rng.choice([0, 0.6, 0.6])
        drawing.box(dim(glass, rng.uniform(0.5, 1.1)), x - 1.3 * pane, sill, x + 1.3 * pane, 2.4)
        if sill:
            ware = x + rng.uniform(-0.6, 0.6) * pane
            drawing.stroke(dye(rng), ware + 0.85j, ware + 1j * rng.uniform(1, 1.8), 0.2)
        for floor in range(floors):
            sill = 4.1 + 2.7 * floor
            drawing.box(trim, x - pane - 0.12, sill - 0.2, x + pane + 0.12, sill + 1.62)
            drawing.box(dim(glass, rng.uniform(0.7, 1.5)), x - pane, sill, x + pane, sill + 1.5)

    paint, letters = dye(rng), dye(rng)
    drawing.box(paint, 0.2 - half, 2.55, half - 0.2, 3.35)
    awning = rng.random() < 0.5
    for step in range(1, int(width_m / 0.7) - 1):
        x = 0.7 * step + 0.2 - half
        if awning:
            drawing.box((236, 232, 222), x, 2.5, x + 0.3, 3.35)
        elif rng.random() < 0.8:
            drawing.box(letters, x, 2.78, x + rng.uniform(0.2, 0.5), 3.12)


def paving(rng: Random, colour: Colour, reach_m: float) -> list[Polygon]:
    """Slabs, patches and markings, as points ``right + 1j * away`` around the camera's foot."""
    turn = cmath.rect(1, rng.uniform(-0.7, 0.7))
    polygons = []

    def patch(paint: Colour, corner: complex, across: float, along: float) -> None:
        corners = [0, across, complex(across, along), 1j * along]
        polygons.append((paint, [(corner + offset) * turn for offset in corners]))

    slab = rng.uniform(0.7, 1.6)
    for _ in range(70):
        spot = cmath.rect(reach_m * rng.uniform(0.1, 0.7), math.pi / 2 + rng.uniform(-0.55, 0.55))
        cell = spot / turn / slab
        corner = slab * complex(round(cell.real), round(cell.imag))
        patch(dim(colour, rng.uniform(0.86, 1.14)), corner, slab, slab)
    if rng.random() < 0.35:
        away = reach_m * rng.uniform(0.15, 0.35)
        for stripe in range(-9, 9):
            patch((222, 222, 214), complex(stripe, away), 0.5, 3)
    for _ in range(rng.randint(0, 3)):
        paint = rng.choice([dim(colour, 0.7), dim(colour, 1.3), (206, 180, 84)])
        away = reach_m * rng.uniform(0.15, 0.7)
        for piece in range(-20, 20, 2):
            patch(paint, complex(piece, away), 2, 0.2)
    return polygons
