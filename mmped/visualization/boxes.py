"""Boxes on a picture."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]
GREEN: Colour = (0, 220, 110)
BLUE: Colour = (70, 170, 255)
YELLOW: Colour = (255, 210, 0)
RED: Colour = (255, 70, 70)
GREY: Colour = (190, 190, 190)


def draw_boxes(
    image: NDArray[np.uint8],
    corners: ArrayLike,
    captions: Sequence[str] | None = None,
    colour: Colour = GREEN,
    thickness: int | None = None,
    visible: ArrayLike | None = None,
    head: ArrayLike | None = None,
) -> NDArray[np.uint8]:
    """A copy of an (H, W, 3) RGB image with (x1, y1, x2, y2) boxes; those with NaN are left out.

    Any `visible` boxes go under them in blue, and `head` boxes in yellow.
    """
    for parts, part_colour in ((visible, BLUE), (head, YELLOW)):
        if parts is not None:
            image = draw_boxes(image, parts, colour=part_colour, thickness=thickness)
    picture = Image.fromarray(image)
    pen = ImageDraw.Draw(picture)
    thickness = thickness or max(1, round(max(picture.size) / 500))
    font = ImageFont.load_default(8 + 2 * thickness)
    for row, box in enumerate(np.asarray(corners, float).reshape(-1, 4)):
        if not np.isfinite(box).all():
            continue
        left, right = sorted(box[::2])
        top, bottom = sorted(box[1::2])
        pen.rectangle((left, top, right, bottom), outline=colour, width=thickness)
        if captions is not None:
            corner = (max(left, 0) + 1, max(top - 10 - 2 * thickness, 0))
            x1, y1, x2, y2 = pen.textbbox(corner, captions[row], font)
            pen.rectangle((x1 - 1, y1 - 1, x2 + 1, y2 + 1), fill=colour)
            pen.text(corner, captions[row], fill='black', font=font)
    return np.array(picture)
