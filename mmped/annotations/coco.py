"""COCO JSON, with the extra keys that pedestrian datasets add to it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec import Raw, Struct

from mmped.annotations.keypoints import keypoint_column
from mmped.annotations.record import Annotations, ImageId
from mmped.errors import InputError
from mmped.parsing import NO_BOX, Box, as_boxes, box_column, known_labels, read_json


class Category(Struct):
    id: int
    name: str


class Image(Struct, gc=False):
    id: ImageId
    file_name: str = ''
    im_name: str = ''  # CityPersons' word for it
    width: float = np.nan
    height: float = np.nan


class Body(Struct, gc=False):
    image_id: ImageId
    category_id: int
    bbox: Box
    iscrowd: int | bool | None = 0
    ignore: int | bool | None = 0
    vis_ratio: float | None = None
    vis_bbox: Box | None = None
    vbox: Box | None = None
    visible_bbox: Box | None = None
    hbox: Box | None = None
    head_bbox: Box | None = None
    keypoints: Raw = Raw()


class Dataset(Struct):
    images: list[Image]
    categories: list[Category]
    annotations: list[Body] = []


def city_file_name(name: str) -> str:
    """Cityscapes keeps each image in its city's folder."""
    return f'{name.split("_")[0]}/{name}' if '_leftImg8bit' in name else name


def read_coco(
    path: Path,
    classes: Sequence[str] | None = None,
    ignore: Sequence[str] = (),
    keypoints: bool = False,
) -> Annotations:
    """`classes` are kept, in that order; `ignore` become regions; other categories are dropped.

    By default every category is a class, in the order of the ids. Images are sorted by id.
    `keypoints` reads those too.
    """
    data = read_json(path, Dataset)
    ids = {c.name: c.id for c in sorted(data.categories, key=lambda category: category.id)}
    if len(ids) < len(data.categories) or not ids:
        raise InputError(f'{path}: needs categories, each with a name of its own')
    ignore = known_labels(path, ignore, ids)
    if classes is None and 'pedestrian' in ids and any(image.im_name for image in data.images):
        # CityPersons lists six categories, and scores only this one.
        classes = ['pedestrian']
    if classes is None:
        classes = [name for name in ids if name not in ignore]
    classes = known_labels(path, classes, ids)

    images = sorted(data.images, key=lambda image: (isinstance(image.id, str), image.id))
    positions = {image.id: position for position, image in enumerate(images)}
    labels: dict[int, Sequence[int]] = dict.fromkeys(ids.values(), ())
    labels |= {ids[name]: [label] for label, name in enumerate(classes)}
    # A region hides every class, so each class gets a copy.
    regions = {ids[name]: range(len(classes)) for name in ignore}
    labels |= regions
    for index, body in enumerate(data.annotations):
        if body.image_id not in positions:
            raise InputError(f'{path}: annotations[{index}]: unknown image {body.image_id!r}')
        if body.category_id not in labels:
            raise InputError(f'{path}: annotations[{index}]: unknown category {body.category_id}')
    bodies = [body for body in data.annotations for _ in labels[body.category_id]]
    poses = ((body.image_id, body.keypoints) for body in bodies)

    return Annotations.build(
        path,
        [image.id for image in images],
        [image.file_name or city_file_name(image.im_name) for image in images],
        [positions[body.image_id] for body in bodies],
        box_column(bodies, 'bbox'),
        image_sizes=[(image.width, image.height) for image in images],
        classes=classes,
        category_ids=[ids[name] for name in classes],
        visible=as_boxes(b.vis_bbox or b.vbox or b.visible_bbox or NO_BOX for b in bodies),
        head=as_boxes(b.hbox or b.head_bbox or NO_BOX for b in bodies),
        visibility=[body.vis_ratio for body in bodies],
        labels=[label for body in data.annotations for label in labels[body.category_id]],
        ignore=[bool(b.iscrowd or b.ignore or b.category_id in regions) for b in bodies],
        keypoints=keypoint_column(path, poses) if keypoints else None,
    )
