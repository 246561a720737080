"""A dataset's pictures, through Pillow."""

import io
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps

from mmped.annotations.record import Annotations
from mmped.annotations.seq import read_frame, split_frame_name
from mmped.errors import InputError

QUARTER_TURNS = (5, 6, 7, 8)  # among EXIF's orientations


def open_image(path: Path) -> Image.Image:
    """An image file or a frame of a `.seq` video, with only its header read."""
    frame = split_frame_name(path)
    try:
        return Image.open(io.BytesIO(read_frame(*frame)) if frame else path)
    except FileNotFoundError:
        raise InputError(f'{path}: no such image') from None
    except (OSError, Image.DecompressionBombError):
        raise InputError(f'{path}: not a readable image') from None


def read_image(path: Path) -> NDArray[np.uint8]:
    """RGB, and upright, as OpenCV gives it to a model."""
    with open_image(path) as image:
        try:
            return np.array(ImageOps.exif_transpose(image).convert('RGB'))
        except OSError as error:
            raise InputError(f'{path}: damaged image: {error}') from None


def image_size(path: Path) -> tuple[int, int]:
    """The width and height of what `read_image` gives."""
    with open_image(path) as image:
        # Asking a PNG for its EXIF data would decode it.
        turn = image.getexif().get(ExifTags.Base.Orientation) if 'exif' in image.info else None
        return (image.height, image.width) if turn in QUARTER_TURNS else image.size


def with_image_sizes(annotations: Annotations, folder: Path) -> Annotations:
    """The record with the sizes that it lacks, from the images' headers."""
    sizes = annotations.image_sizes.copy()
    for image in np.flatnonzero(np.isnan(sizes).any(axis=1)):
        sizes[image] = image_size(folder / annotations.file_names[image])
    return replace(annotations, image_sizes=sizes)
