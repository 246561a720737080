"""Tracks and forecasts on a frame. OpenCV draws them, which keeps up with video."""

import colorsys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import cv2
import numpy as np
from numpy.typing import NDArray

from mmped.deploy.structures import Pixels
from mmped.video.ground import GroundPlane

if TYPE_CHECKING:
    from mmped.trajectory import Forecast

MODES_DRAWN = 4
GOLDEN_RATIO = 0.618  # as a step in hue, it keeps nearby identities apart
FONT = cv2.FONT_HERSHEY_SIMPLEX
FARTHEST_PX = 1e5  # OpenCV's coordinates are 32 bits


def _colour(identity: int) -> list[float]:
    return [255 * part for part in colorsys.hsv_to_rgb(identity * GOLDEN_RATIO % 1, 0.75, 1)]


def _thickness(picture: Pixels) -> int:
    return max(1, round(max(picture.shape) / 400))


def draw_tracks(picture: Pixels, ids: NDArray, boxes: NDArray) -> None:
    """Draws in place."""
    thickness = _thickness(picture)
    scale = 0.2 + 0.1 * thickness
    corners = boxes.clip(-FARTHEST_PX, FARTHEST_PX).round().astype(int).tolist()
    for identity, (left, top, right, bottom) in zip(ids.tolist(), corners, strict=True):
        colour, label = _colour(identity), str(identity)
        cv2.rectangle(picture, (left, top), (right, bottom), colour, thickness)
        width, height = cv2.getTextSize(label, FONT, scale, 1)[0]
        left, top = max(left, 0), max(top, height + 4)
        cv2.rectangle(picture, (left, top - height - 4), (left + width + 2, top), colour, -1)
        cv2.putText(picture, label, (left + 1, top - 2), FONT, scale, (0, 0, 0), 1, cv2.LINE_AA)


def draw_forecasts(picture: Pixels, forecasts: Sequence['Forecast'], ground: GroundPlane) -> None:
    """Draws in place each person's likeliest paths, the first of them bold."""
    bold = _thickness(picture)
    for forecast in forecasts:
        colour = _colour(int(forecast.agent_id))
        for rank, trajectory in enumerate(forecast.trajectories[:MODES_DRAWN]):
            path = ground.to_pixels(np.vstack([forecast.past[-1], trajectory]))
            points = path[(np.abs(path) < FARTHEST_PX).all(1)].round().astype(np.int32)
            thickness = bold if rank == 0 else max(bold // 2, 1)
            cv2.polylines(picture, [points], False, colour, thickness, cv2.LINE_AA)
            if rank == 0 and len(points):
                cv2.circle(picture, points[-1].tolist(), 2 * bold, colour, -1, cv2.LINE_AA)
