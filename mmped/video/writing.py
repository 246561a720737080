"""Pictures and videos, written a frame at a time."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

import cv2
from PIL import Image
from tqdm import tqdm

from mmped.deploy.structures import Frame, Pixels
from mmped.errors import InputError
from mmped.video.frames import MAX_FPS

# MPEG-4 part 2 is the one codec for .mp4 that every build of OpenCV can write.
CODEC = 'mp4v'
FALLBACK_FPS = 30

T = TypeVar('T')


def with_progress(items: Iterable[T], total: int | None, shown: bool) -> Iterable[T]:
    """The bar waits two seconds, so that a short run has none."""
    return tqdm(
        items, total=total or None, disable=not shown, unit=' frames', delay=2, mininterval=1
    )


class FrameWriter:
    """Writes a picture to its own file, and consecutive frames of a video to theirs."""

    def __init__(self) -> None:
        self._video = cv2.VideoWriter()

    def write(self, target: Path, frame: Frame, pixels: Pixels) -> None:
        if frame.number <= 1:
            self.close()
            target.parent.mkdir(parents=True, exist_ok=True)
        if frame.number == 0:
            Image.fromarray(pixels).save(target, quality=90, compress_level=1)
            return
        if frame.number == 1:
            fps = round(frame.fps, 2) if 0.01 <= frame.fps <= MAX_FPS else FALLBACK_FPS
            settings = cv2.VideoWriter.fourcc(*CODEC), fps, pixels.shape[1::-1]
            if not self._video.open(str(target.resolve()), cv2.CAP_FFMPEG, *settings):
                raise InputError(f'{target}: cannot write this video')
        self._video.write(cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR))

    def close(self) -> None:
        self._video.release()
