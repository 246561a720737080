"""Catches boxes in another format, which would otherwise just score badly."""

import numpy as np

from mmped.annotations.record import Annotations, Floats, from_corners
from mmped.evaluation.detections import Detections
from mmped.evaluation.overlaps import overlapping

SAMPLE = 200


def check_box_format(annotations: Annotations, detections: Detections) -> None:
    """Refuse detections whose best boxes fit the people far better when read another way."""
    detections.check(annotations)
    if not len(detections) or not len(annotations.full):
        return
    count = min(SAMPLE, len(detections))
    best = np.sort(np.argpartition(-detections.scores, count - 1)[:count])
    boxes, image = detections.boxes[best], detections.image_index[best]
    nearby = np.isin(annotations.image_index, image)
    people, people_image = annotations.full[nearby], annotations.image_index[nearby]

    def hits(reading: Floats) -> int:
        pairs = overlapping(reading, image, people, people_image, 0.5)
        return len(set(pairs.a[pairs.iou >= 0.5].tolist()))

    def fits_better(reading: Floats, at_least: int) -> bool:
        return hits(reading) >= max(2 * as_given + 1, count / 4, at_least)

    as_given = hits(boxes)
    corners = from_corners(boxes)
    centred = np.hstack([boxes[:, :2] - boxes[:, 2:] / 2, boxes[:, 2:]])
    if not as_given and 0 < detections.boxes.max() <= 1.5 < annotations.full.max():
        looks_like = 'fractions of the image'
    elif (corners[:, 2:] >= 0).all() and fits_better(corners, at_least=1):
        looks_like = '(x1, y1, x2, y2)'
    elif fits_better(centred, at_least=10):
        looks_like = '(centre x, centre y, width, height)'
    else:
        return
    cause = f'the boxes look like {looks_like}; give (x, y, width, height) in pixels'
    raise detections.error(annotations, int(best[0]), cause)
