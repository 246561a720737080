"""COCO's 17 key points, which the COCO and CrowdHuman readers take on request."""

from collections.abc import Iterable
from typing import Annotated

import msgspec
import numpy as np

from mmped.annotations.record import Floats
from mmped.errors import InputError

COUNT = 17
VISIBLE = 2  # COCO's flag; 1 is hidden and 0 unlabelled

_Pose = Annotated[list[float], msgspec.Meta(min_length=3 * COUNT, max_length=3 * COUNT)]
_DECODER = msgspec.json.Decoder(_Pose | None, strict=False)


def keypoint_column(source: object, poses: Iterable[tuple[object, msgspec.Raw]]) -> Floats:
    """(N, 17, 3) x, y and flag, from each body's image and undecoded `keypoints`; 0 without."""
    rows = []
    for image, raw in poses:
        try:
            rows.append((_DECODER.decode(raw) if raw else None) or [0.0] * 3 * COUNT)
        except msgspec.ValidationError as error:
            raise InputError(
                f"{source}: image {image!r}: keypoints are not COCO's {COUNT} triples: {error}"
            ) from None
    return np.array(rows, float).reshape(-1, COUNT, 3)
