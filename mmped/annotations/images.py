"""Pictures, through Pillow."""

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
    except Image.DecompressionBombError as error:
        raise InputError(f'{path}: {error}') from None
    except OSError:
        raise InputError(f'{path}: not a readable image') from None


def read_image(path: Path) -> NDArray[np.uint8]:
    """RGB, and upright, as OpenCV gives it to a model."""
    with open_image(path) as image:
        try:
            return as_rgb(image, str(path))
        except (OSError, SyntaxError) as error:  # the latter is Pillow's word for a broken PNG
            raise InputError(f'{path}: damaged image: {error}') from None


def as_rgb(image: Image.Image | NDArray, name: str) -> NDArray[np.uint8]:
    """(H, W, 3) bytes from a grey, RGB or RGBA picture of any depth. Floats run from 0 to 1."""
    if isinstance(image, Image.Image):
        image = ImageOps.exif_transpose(image)
        # Pillow would clip these modes at 255.
        image = np.array(image if image.mode[0] in 'IF' else image.convert('RGB'))
    pixels = np.atleast_3d(image)
    if image.ndim not in (2, 3) or pixels.shape[2] not in (1, 3, 4) or not pixels.size:
        raise InputError(f'{name}: has shape {image.shape}, not (height, width, 1, 3 or 4)')
    pixels = _as_bytes(pixels[:, :, :3], name)
    return np.ascontiguousarray(pixels if pixels.shape[2] == 3 else pixels.repeat(3, 2))


def _as_bytes(pixels: NDArray, name: str) -> NDArray[np.uint8]:
    if pixels.dtype == np.uint8:
        return pixels
    whole, low, high = pixels.dtype.kind in 'iu', pixels.min(), pixels.max()
    if not (low >= 0 and (whole or high <= 1)):
        wanted = 'none may be negative' if whole else 'floats must lie between 0 and 1'
        raise InputError(f'{name}: has values from {low:g} to {high:g}, and {wanted}')
    if not whole:
        return (pixels * 255.0).round().astype(np.uint8)
    # Cameras put 10, 12 or 14 bits into 16, and would look black by their upper byte.
    return (pixels >> max(int(high).bit_length() - 8, 0)).astype(np.uint8)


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
