"""The ground plane: from pixels to metres and back."""

import os
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from mmped.errors import InputError
from mmped.parsing import parse_table, read_lines

FORMS = 'a 3×3 homography from pixels to metres, or 4 or more rows of pixel x, y and ground x, y'
MAX_MISFIT = 0.1  # of the spread of the points on the ground


@dataclass(frozen=True)
class GroundPlane:
    """A homography from pixels to metres, with a positive last coordinate below the horizon."""

    matrix: NDArray[np.float64]
    name: str

    @classmethod
    def of(cls, source: str | os.PathLike | ArrayLike) -> 'GroundPlane':
        """From a homography or pairs of points, as an array or a text file."""
        if isinstance(source, str | os.PathLike):
            name, table = str(source), _read_table(Path(source))
        else:
            name, table = 'ground', np.asarray(source, float)
        is_pairs = table.ndim == 2 and table.shape[1] == 4 and len(table) >= 4
        if not (is_pairs or table.shape == (3, 3)) or not np.isfinite(table).all():
            raise InputError(
                f'{name}: holds {"×".join(map(str, table.shape))} numbers, not {FORMS}'
            )
        if is_pairs:
            return cls._fit(table[:, :2], table[:, 2:], name)
        if np.linalg.det(table) == 0:
            raise InputError(f'{name}: the homography is singular')
        return cls(table, name)

    @classmethod
    def _fit(cls, pixels: NDArray, metres: NDArray, name: str) -> 'GroundPlane':
        if not (_pins_a_homography(pixels) and _pins_a_homography(metres)):
            raise InputError(f'{name}: needs four points of which no three lie on a line')
        # Map coordinates are millions of metres, which OpenCV's float32 would round.
        centre = metres.mean(0)
        shift = np.array([[1, 0, centre[0]], [0, 1, centre[1]], [0, 0, 1]])
        plane = cls(shift @ cv2.findHomography(pixels, metres - centre)[0], name)
        plane = plane.containing(pixels[0])
        misfit = np.linalg.norm(plane.to_metres(pixels) - metres, axis=1)
        if not misfit.max() <= MAX_MISFIT * np.ptp(metres, axis=0).max():
            raise InputError(
                f'{name}: no view of a flat ground gives these pairs; check their order'
            )
        return plane

    def containing(self, pixel: ArrayLike) -> 'GroundPlane':
        """A homography's sign is free, so it takes a pixel to tell the ground from the sky."""
        sign = np.copysign(1, self.matrix[2] @ np.append(pixel, 1))
        return GroundPlane(sign * self.matrix, self.name)

    def to_metres(self, pixels: ArrayLike) -> NDArray[np.float64]:
        """(..., 2) points; NaN above the horizon."""
        return _project(self.matrix, pixels)

    def to_pixels(self, metres: ArrayLike) -> NDArray[np.float64]:
        """(..., 2) points; NaN behind the camera."""
        return _project(np.linalg.inv(self.matrix), metres)

    def heights_m(self, boxes: NDArray) -> NDArray[np.float64]:
        """Roughly how tall those people are, by the ground's scale across their feet."""
        spots = feet(boxes)
        across = self.to_metres(spots + np.array([1, 0])) - self.to_metres(spots)
        return np.linalg.norm(across, axis=1) * (boxes[:, 3] - boxes[:, 1])


def feet(boxes: NDArray) -> NDArray:
    return np.stack([boxes[:, ::2].mean(1), boxes[:, 3]], 1)


def _pins_a_homography(points: NDArray) -> bool:
    """Whether only the identity leaves them in place. OpenCV would pick any of the others."""
    x, y = ((points - points.mean(0)) / (points.std(0) + 1e-12)).T
    rows, zeros = np.stack([x, y, np.ones_like(x)], 1), np.zeros((len(x), 3))
    equations = np.block([[rows, zeros, -x[:, None] * rows], [zeros, rows, -y[:, None] * rows]])
    return np.linalg.matrix_rank(equations, tol=0.01) == 8


def _project(matrix: NDArray, points: ArrayLike) -> NDArray[np.float64]:
    projected = np.asarray(points, float) @ matrix[:, :2].T + matrix[:, 2]
    depth = projected[..., 2:]
    return projected[..., :2] / np.where(depth > 0, depth, np.nan)


def _read_table(path: Path) -> NDArray[np.float64]:
    if not path.is_file():
        raise InputError(f'{path}: no such file; it is to hold {FORMS}')
    lines = [(number, line.partition('#')[0]) for number, line in read_lines(path)]
    # Headings have no digits.
    lines = [(number, line) for number, line in lines if any(map(str.isdigit, line))]
    return parse_table(path, lines, (3, 4))
