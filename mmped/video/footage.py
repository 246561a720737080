"""One video to track: a file, a folder of its frames, or frames as a camera gives them."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from mmped.deploy.structures import Frame
from mmped.errors import InputError
from mmped.parsing import read_lines, search
from mmped.video.frames import (
    MAX_FPS,
    PICTURE_ENDINGS,
    Inputs,
    OnError,
    VideoFile,
    read_frames,
    refuse,
)


class Footage:
    """Frames of one size, numbered from 1. ``fps`` overrides the rate that the source states."""

    def __init__(self, source: Inputs, fps: float | None = None) -> None:
        self.name, self.length, stated = 'frames', None, None
        self._frames: Iterable[Frame] = read_frames(source)
        if isinstance(source, str | os.PathLike):
            path = Path(source)
            if path.is_dir():
                files, stated = _frame_files(path), _stated_rate(path)
                self.name, self.length = path.resolve().name, len(files)
                self._frames = read_frames(files)
            else:
                self._frames = video = VideoFile(path)
                self.name, self.length, stated = path.stem, video.length, video.fps
        rate = stated if fps is None else fps
        if rate is None or not 0 < rate <= MAX_FPS:
            raise InputError(f'{self.name}: give its frames a second, up to {MAX_FPS}, as fps')
        self.fps: float = rate

    def frames(self, on_error: OnError = refuse) -> Iterator[Frame]:
        """Up to the first that cannot be read, since skipping it would shift the time."""
        shape = None
        try:
            for number, frame in enumerate(self._frames, 1):
                shape = shape or frame.pixels.shape
                if frame.pixels.shape != shape:
                    raise InputError(f'{frame.name}: is not {shape[1]}×{shape[0]} like the first')
                yield replace(frame, number=number, fps=self.fps)
        except InputError as error:
            on_error(error)


def _frame_files(folder: Path) -> list[Path]:
    files = list(search(folder, *PICTURE_ENDINGS))
    if (folders := len({file.parent for file in files})) != 1:
        raise InputError(f'{folder}: holds pictures in {folders} folders; name those of one video')
    # So that 2.jpg comes before 10.jpg.
    return sorted(files, key=lambda file: re.sub(r'\d+', lambda n: n[0].zfill(20), file.name))


def _stated_rate(folder: Path) -> float | None:
    """The rate in the ``seqinfo.ini`` of a MOTChallenge sequence."""
    for path in (folder / 'seqinfo.ini', folder.resolve().parent / 'seqinfo.ini'):
        for _, line in read_lines(path) if path.is_file() else ():
            if rate := re.match(r'\s*frameRate\s*[=:][\s"]*(\d+\.?\d*)', line, re.IGNORECASE):
                return float(rate[1])
    return None
