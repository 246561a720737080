"""The worst cases of each kind of error, cut from the images."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mmped.annotations import Annotations
from mmped.annotations.images import read_image
from mmped.annotations.record import Floats, to_corners
from mmped.evaluation.breakdown import BY_HEIGHT, Errors
from mmped.visualization.boxes import GREEN, RED, YELLOW, draw_boxes

TILE = np.array([150, 200])  # width, height
CONTEXT = 1.5  # a tile shows this many times its box
LINE = 18  # pixels for a line of text
GAP = 4


def write_contact_sheet(
    breakdown: Sequence[Errors],
    annotations: Annotations,
    images: str | Path,
    path: str | Path,
    cases: int = 8,
) -> None:
    """A row for each kind. False positives are red, misses yellow, and labelled people green."""
    # Every miss is among those by occlusion too.
    rows = [errors for errors in breakdown if len(errors) and errors.group != BY_HEIGHT]
    width, height = TILE[0] + GAP, TILE[1] + 2 * LINE + 2 * GAP
    sheet = Image.new('RGB', (cases * width + GAP, max(len(rows), 1) * height), 'white')
    pen = ImageDraw.Draw(sheet)
    for row, errors in enumerate(rows):
        top = row * height + GAP
        title = f'{errors.group}: {errors.kind} ({len(errors)})'
        pen.text((GAP, top), title, 'black', ImageFont.load_default(14))
        for case, image in enumerate(errors.image_index[:cases]):
            left = GAP + case * width
            sheet.paste(_tile(errors, case, annotations, Path(images)), (left, top + LINE))
            name = str(annotations.image_ids[image]).replace('\n', ' ')
            caption = name if len(name) <= 24 else f'..{name[-22:]}'
            pen.text((left, top + LINE + TILE[1] + 2), caption, 'grey', ImageFont.load_default(10))
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    sheet.save(path)


def _tile(errors: Errors, case: int, annotations: Annotations, images: Path) -> Image.Image:
    image, box = errors.image_index[case], errors.boxes[case]
    picture = Image.fromarray(read_image(images / annotations.file_names[image]))
    zoom = float(np.min(TILE / (CONTEXT * np.maximum(box[2:], 4))))
    origin = box[:2] + box[2:] / 2 - TILE / zoom / 2
    window = (*origin, *(origin + TILE / zoom))
    size = tuple(TILE.tolist())
    tile = picture.transform(size, Image.Transform.EXTENT, window, Image.Resampling.BILINEAR)

    def place(boxes: Floats) -> Floats:
        return (to_corners(boxes) - np.tile(origin, 2)) * zoom

    own = annotations.rows(image)
    people = annotations.full[own][~annotations.ignore[own]]
    pixels = draw_boxes(np.array(tile), place(people), colour=GREEN)
    if errors.scores is None:
        caption, colour = f'{box[3]:.0f} px', YELLOW
    else:
        caption, colour = f'{errors.scores[case]:.2f}', RED
    return Image.fromarray(draw_boxes(pixels, place(box[None]), [caption], colour, thickness=2))
