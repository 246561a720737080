"""Pictures, folders, videos and arrays, as one stream of frames that is read as it is needed."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

from mmped.annotations.images import as_rgb, read_image
from mmped.deploy.structures import Frame
from mmped.errors import InputError
from mmped.parsing import search

PICTURE_ENDINGS = ('.jpg', '.jpeg', '.png', '.bmp', '.tif', '.tiff', '.webp', '.avif', '.heic')
VIDEO_ENDINGS = ('.mp4', '.m4v', '.mov', '.avi', '.mkv', '.webm', '.mpg', '.mpeg', '.wmv', '.mts')
MAX_FPS = 600  # the video writer's rates are hundredths, in 16 bits
MAX_ASPECT = 200  # a thinner picture would be resized to nothing
# Some containers only estimate their length.
LEAST_SHARE_READ = 0.9

# A file or a folder, a Pillow image, an RGB array, or any iterable of those.
Inputs = Any
OnError = Callable[[InputError], None]


def is_video(path: Path) -> bool:
    return path.suffix.lower() in VIDEO_ENDINGS


class VideoFile:
    """A video's frames, upright. ``length`` is the number that its header gives."""

    def __init__(self, path: Path) -> None:
        self.path = path
        capture = self._open()
        self.fps = capture.get(cv2.CAP_PROP_FPS)
        self.length = max(int(capture.get(cv2.CAP_PROP_FRAME_COUNT)), 0)
        capture.release()

    def _open(self) -> cv2.VideoCapture:
        if not self.path.is_file():
            raise InputError(f'{self.path}: no such video')
        # FFmpeg would take the start of a name like 12:30.mp4 for a protocol.
        capture = cv2.VideoCapture(str(self.path.resolve()), cv2.CAP_FFMPEG)
        if not capture.isOpened():
            raise InputError(f'{self.path}: not a readable video')
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        return capture

    def __iter__(self) -> Iterator[Frame]:
        capture, number = self._open(), 0
        try:
            while (bgr := capture.read()[1]) is not None:
                number += 1
                pixels: Any = cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB)
                yield Frame(pixels, f'{self.path}#{number}', self.path, number, self.fps)
        finally:
            capture.release()
        if number < max(LEAST_SHARE_READ * self.length, 1):
            raise InputError(f'{self.path}: damaged video: {number} of {self.length} frames read')


def refuse(error: InputError) -> None:
    raise error


def expand(inputs: Inputs, on_error: OnError = refuse) -> Iterator[Any]:
    """Each file and each picture in memory, with folders opened."""
    if isinstance(inputs, str | os.PathLike):
        path = Path(inputs)
        files = list(search(path, *PICTURE_ENDINGS, *VIDEO_ENDINGS)) if path.is_dir() else [path]
        if not files:
            on_error(InputError(f'{path}: holds no picture or video'))
        yield from files
    elif isinstance(inputs, Image.Image | Frame):
        yield inputs
    elif hasattr(inputs, '__array__'):
        array = np.asarray(inputs)
        yield from array if array.ndim == 4 else [array]
    elif isinstance(inputs, Iterable):
        for each in inputs:
            yield from expand(each, on_error)
    else:
        raise InputError(f'a {type(inputs).__name__} is not a path, a picture or an array')


def read_frames(inputs: Inputs, on_error: OnError = refuse) -> Iterator[Frame]:
    """What cannot be read goes to ``on_error``, and if that returns, the rest follows."""
    for index, item in enumerate(expand(inputs, on_error)):
        try:
            if isinstance(item, Frame):
                yield item
            elif not isinstance(item, Path):
                name = f'picture {index}'
                yield _checked(Frame(as_rgb(item, name), name))
            elif is_video(item):
                yield from VideoFile(item)
            else:
                yield _checked(Frame(read_image(item), str(item), item))
        except InputError as error:
            on_error(error)


def _checked(frame: Frame) -> Frame:
    height, width = frame.pixels.shape[:2]
    if max(height, width) > MAX_ASPECT * min(height, width):
        raise InputError(f'{frame.name}: {width}×{height} is more oblong than {MAX_ASPECT} to 1')
    return frame


def count_frames(files: Iterable[Path]) -> int | None:
    """For a progress bar; None if a video will not say."""
    try:
        return sum(VideoFile(path).length if is_video(path) else 1 for path in files)
    except InputError:
        return None
