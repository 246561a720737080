"""The flags and the error handling that ``detect`` and ``track`` share."""

import ctypes
import os
import platform
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from mmped.errors import InputError

if TYPE_CHECKING:
    from mmped.apis import Detector


def add_detector_arguments(parser: ArgumentParser, default_out: str) -> None:
    add = parser.add_argument
    add('--out', default=default_out, metavar='DIR', help='for the results (default: %(default)s)')
    add('--model', '--config', help="a config or an .onnx file (default: DETR with COCO's weights)")
    add('--checkpoint', help="the config's weights: a file, a URL or hf://OWNER/MODEL/FILE")
    add('--min-score', type=float, default=0.05, help='keep from this score (default: %(default)s)')
    add(
        '--confident-score',
        type=float,
        help="draw and track from this score (default: the model's)",
    )
    add('--tile', type=int, metavar='PIXELS', help='also search large pictures in such squares')
    add('--batch-size', type=int, help='default: 1 on a CPU, 8 on a GPU')
    add('--bfloat16', '--amp', action='store_true', help='about twice as fast, where supported')
    add('--device', help='cpu, cuda or cuda:N (default: a GPU if there is one)')
    add('--no-draw', dest='draw', action='store_false', help='write no pictures or video')


def silence_decoders() -> None:
    """Our own message names a damaged video. OpenCV reads these when it is first imported."""
    os.environ.setdefault('OPENCV_FFMPEG_LOGLEVEL', '-8')
    os.environ.setdefault('OPENCV_LOG_LEVEL', 'SILENT')


def keep_freed_memory() -> None:
    """glibc would hand each large map back to the system, and fault it in again for each frame."""
    if platform.libc_ver()[0] == 'glibc':
        trim_threshold, mmap_max = -1, -4  # from malloc.h
        ctypes.CDLL(None).mallopt(trim_threshold, 2**30)
        ctypes.CDLL(None).mallopt(mmap_max, 0)


def detector_from(args: Namespace) -> 'Detector':
    from mmped.apis import Detector

    keep_freed_memory()
    options = ('min_score', 'confident_score', 'tile', 'batch_size', 'bfloat16', 'device')
    return Detector(args.model, args.checkpoint, **{name: vars(args)[name] for name in options})


@contextmanager
def failures_told(command: str) -> Iterator[list[InputError]]:
    """Yields a list for unreadable files, which are named once the progress bar is done."""
    failures: list[InputError] = []
    try:
        yield failures
    finally:
        for failure in failures:
            print(f'mmped {command}: {failure}', file=sys.stderr)
