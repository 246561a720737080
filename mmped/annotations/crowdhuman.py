"""CrowdHuman's `.odgt`: one JSON object an image."""

from itertools import chain
from pathlib import Path

import numpy as np
from msgspec import Raw, Struct

from mmped.annotations.keypoints import keypoint_column
from mmped.annotations.record import Annotations, Bools, repeat_index
from mmped.errors import InputError
from mmped.parsing import NO_BOX, Box, box_column, column, plain, read_json_lines


class Flags(Struct, gc=False, frozen=True):
    ignore: int | bool = 0


class Extra(Flags, gc=False, frozen=True):
    keypoints: Raw = Raw()


class Body(Struct, gc=False):
    tag: str
    fbox: Box
    vbox: Box = NO_BOX
    hbox: Box = NO_BOX
    extra: Extra = Extra()
    head_attr: Flags = Flags()


class Image(Struct, gc=False):
    ID: str
    gtboxes: list[Body]
    width: float = np.nan
    height: float = np.nan


def read_crowdhuman(path: Path, keypoints: bool = False) -> Annotations:
    """A `mask`, or a person with `extra.ignore`, is an ignore region.

    `keypoints` also reads `extra.keypoints`, which generated crowds have.
    """
    ids, sizes, counts, batches, poses = [], [], [], [], []
    for images in read_json_lines(path, Image):
        ids += [image.ID for image in images]
        sizes += [(image.width, image.height) for image in images]
        counts += [len(image.gtboxes) for image in images]
        if keypoints:
            poses += [(image.ID, b.extra.keypoints) for image in images for b in image.gtboxes]
        bodies = list(chain.from_iterable(image.gtboxes for image in images))
        batches.append(
            (
                box_column(bodies, 'fbox'),
                box_column(bodies, 'vbox'),
                box_column(bodies, 'hbox'),
                _not_people(column(bodies, 'tag', object)) | column(bodies, 'extra.ignore', bool),
                column(bodies, 'head_attr.ignore', bool),
            )
        )
    if not ids:
        raise InputError(f'{path}: holds no images')
    full, visible, head, ignore, ignore_head = map(np.concatenate, zip(*batches, strict=True))
    return Annotations.build(
        path,
        ids,
        [f'{name}.jpg' for name in ids],
        repeat_index(counts),
        full,
        image_sizes=sizes,
        visible=visible,
        head=np.where(ignore_head[:, None], np.nan, head),
        ignored_head=np.where(ignore_head[:, None], head, np.nan),
        ignore=ignore,
        keypoints=keypoint_column(path, poses) if keypoints else None,
    )


def _not_people(tags: np.ndarray) -> Bools:
    other = tags != 'person'
    other[other] = [plain(tag) != 'person' for tag in tags[other]]
    return other
