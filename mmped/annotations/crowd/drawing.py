"""Flat pictures made of polygons, and their colours.

A point is a complex number, ``right + 1j * up``, so that it is moved by adding and turned by
multiplying. A drawing's origin is where it stands on the ground.
"""

import cmath
import colorsys
from dataclasses import dataclass, field
from random import Random

Colour = tuple[int, int, int]
Polygon = tuple[Colour, list[complex]]

CIRCLE = [cmath.rect(1, cmath.tau * step / 16) for step in range(16)]
HALF_CIRCLE = [cmath.rect(1, cmath.pi * (step / 3 - 0.5)) for step in range(4)]
HUES = [0.0, 0.02, 0.07, 0.12, 0.3, 0.47, 0.55, 0.59, 0.62, 0.76, 0.94]  # few greens and violets
SHADE = 0.72  # the brightness of the side away from the sun


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return int(255 * red), int(255 * green), int(255 * blue)


def dim(colour: Colour, factor: float) -> Colour:
    """The colour at another brightness; factors over 1 may saturate."""
    red, green, blue = colour
    if factor > 1:
        factor = min(factor, 255 / max(*colour, 1))
    return int(red * factor), int(green * factor), int(blue * factor)


def dye(rng: Random) -> Colour:
    """A colour for clothes and for things alike, so that colour never gives a person away."""
    kind = rng.random()
    if kind < 0.2:
        return hsv(rng.uniform(0.55, 0.7), rng.uniform(0, 0.5), rng.uniform(0.16, 0.4))
    if kind < 0.38:
        return hsv(rng.uniform(0.05, 0.15), rng.uniform(0, 0.25), rng.uniform(0.7, 0.97))
    hue = rng.gauss(rng.choice(HUES), 0.025)
    return hsv(hue, rng.uniform(0.35, 0.78), rng.uniform(0.45, 0.9 if hue % 1 < 0.2 else 0.78))


@dataclass
class Drawing:
    """Polygons from back to front."""

    sun: float  # the lit side: -1 is left and 1 is right
    unit_m: float = 1.0
    polygons: list[Polygon] = field(default_factory=list)

    def polygon(self, colour: Colour, points: list[complex]) -> None:
        self.polygons.append((colour, points))

    def box(self, colour: Colour, left: float, bottom: float, right: float, top: float) -> None:
        low, high = 1j * bottom, 1j * top
        self.polygon(colour, [left + low, right + low, right + high, left + high])

    def oval(self, colour: Colour, centre: complex, across: float, up: float) -> None:
        self.polygon(colour, [centre + complex(across * p.real, up * p.imag) for p in CIRCLE])

    def stroke(
        self, colour: Colour, start: complex, end: complex, radius: float, taper: float = 1.0
    ) -> None:
        """A line with round ends, whose radius has changed by the factor `taper` at its end."""
        along = cmath.rect(radius, cmath.phase(end - start))
        tip = along * taper
        points = [start - along * p for p in HALF_CIRCLE] + [end + tip * p for p in HALF_CIRCLE]
        self.polygon(colour, points)

    def limb(
        self, colour: Colour, start: complex, end: complex, radius: float, taper: float = 1.0
    ) -> None:
        """A stroke that looks round, with a lit and a shaded side."""
        shift = 0.25 * radius * self.sun
        self.stroke(dim(colour, SHADE), start, end, radius, taper)
        self.stroke(colour, start + shift, end + shift * taper, 0.65 * radius, taper)

    def ball(self, colour: Colour, centre: complex, across: float, up: float) -> None:
        """An oval that looks round."""
        lit = centre + complex(0.13 * across * self.sun, 0.1 * up)
        self.oval(dim(colour, SHADE), centre, across, up)
        self.oval(colour, lit, 0.8 * across, 0.84 * up)

    def add(self, other: 'Drawing', origin: complex, scale: float) -> None:
        for colour, points in other.polygons:
            self.polygon(colour, [origin + scale * point for point in points])
