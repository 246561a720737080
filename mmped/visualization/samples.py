"""Samples of a dataset with all their boxes drawn."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mmped.annotations import Annotations
from mmped.annotations.images import read_image
from mmped.annotations.record import BOX_KINDS, Floats, to_corners
from mmped.visualization.boxes import RED, draw_boxes

Picture = NDArray[np.uint8]


def draw_labelled(record: Annotations, images: Path, count: int, seed: int) -> Iterator[Picture]:
    """Random images as they were labelled."""
    for image in _choose(len(record), count, seed):
        own = record.take_images([image])
        full, visible, head = (to_corners(getattr(own, kind)) for kind in BOX_KINDS)
        people = ~own.ignore
        picture = read_image(images / own.file_names[0])
        yield _draw(picture, full[own.ignore], visible[people], head[people], full[people])


def draw_augmented(dataset: Any, count: int, seed: int) -> Iterator[Picture]:
    """Random samples of an MMDetection dataset, as its pipeline gives them to a model."""
    np.random.seed(seed)
    for index in _choose(len(dataset), count, seed):
        packed = dataset[index]
        sample = packed['data_samples']
        people = sample.gt_instances
        picture = packed['inputs'].numpy()[::-1].transpose(1, 2, 0).clip(0, 255).astype(np.uint8)
        boxes = [
            sample.ignored_instances.get('bboxes'),
            *(people.get(key) for key in ('visible_bboxes', 'head_bboxes', 'bboxes')),
        ]
        corners = [np.zeros((0, 4)) if each is None else each.numpy() for each in boxes]
        # A test pipeline resizes the image first, and leaves the labels as they were.
        if _resizes_before_labels(dataset):
            corners = [each * np.tile(sample.scale_factor, 2) for each in corners]
        yield _draw(picture, *corners)


def _resizes_before_labels(dataset: Any) -> bool:
    steps = getattr(getattr(dataset, 'pipeline', None), 'transforms', [])
    names = [type(step).__name__ for step in steps]
    loading = [index for index, name in enumerate(names) if name.endswith('Annotations')]
    return bool(loading) and any('Resize' in name for name in names[: loading[0]])


def _choose(images: int, count: int, seed: int) -> list[int]:
    return np.random.default_rng(seed).permutation(images)[:count].tolist()


def _draw(
    picture: Picture, regions: Floats, visible: Floats, head: Floats, full: Floats
) -> Picture:
    return draw_boxes(draw_boxes(picture, regions, colour=RED), full, visible=visible, head=head)
