"""COCO's AP, by pycocotools."""

import contextlib
import io
from typing import Any

import numpy as np

from mmped.annotations.record import Annotations, Floats, Ints, area
from mmped.evaluation.detections import Detections

NAMES = ('coco_ap', 'coco_ap50', 'coco_ap75', 'coco_ap_small', 'coco_ap_medium', 'coco_ap_large')


def coco_average_precision(
    annotations: Annotations, detections: Detections, max_detections: int = 1000
) -> dict[str, float | None]:
    """Over every labelled person, with ignore regions as crowds.

    COCO's own limit of 100 detections an image is too few for a crowd; MMDetection's AP50 also
    takes 1000.
    """
    from pycocotools.cocoeval import COCOeval

    # pycocotools reports its progress by printing.
    with contextlib.redirect_stdout(io.StringIO()):
        people = annotations.image_index, annotations.labels, annotations.full
        found = detections.image_index, detections.labels, detections.boxes
        evaluator = COCOeval(
            _index(annotations, *people, iscrowd=annotations.ignore),
            _index(annotations, *found, score=detections.scores),
            'bbox',
        )
        evaluator.params.maxDets = [max_detections]
        evaluator.evaluate()
        evaluator.accumulate()
    # IoU threshold, recall, class, size range
    precision = evaluator.eval['precision'][..., 0]
    parts = [precision[..., 0], precision[0, ..., 0], precision[5, ..., 0]]
    parts += [precision[..., size] for size in (1, 2, 3)]
    return {
        name: float(part[part >= 0].mean()) if (part >= 0).any() else None
        for name, part in zip(NAMES, parts, strict=True)
    }


def _index(
    annotations: Annotations, images: Ints, labels: Ints, boxes: Floats, **more: np.ndarray
) -> Any:
    from pycocotools.coco import COCO

    columns = {
        'id': np.arange(1, len(boxes) + 1),
        'image_id': images,
        'category_id': labels,
        'bbox': boxes,
        'area': area(boxes),
        **more,
    }
    rows = zip(*(values.tolist() for values in columns.values()), strict=True)
    index = COCO()
    index.dataset = {
        'images': [{'id': image} for image in range(len(annotations))],
        'categories': [{'id': label} for label in range(len(annotations.classes))],
        'annotations': [dict(zip(columns, row, strict=True)) for row in rows],
    }
    index.createIndex()
    return index
