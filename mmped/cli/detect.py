"""``mmped detect``."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from mmped.cli._detecting import (
    add_detector_arguments,
    detector_from,
    failures_told,
    silence_decoders,
)
from mmped.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument('inputs', nargs='+', metavar='INPUT', help='a picture, a video or a folder')
    add_detector_arguments(parser, 'work_dirs/detect')


def run(args: Namespace) -> int:
    if not any(Path(path).exists() for path in args.inputs):  # before any weights are fetched
        raise InputError(f'{args.inputs[0]}: no such file or folder')
    silence_decoders()
    detector = detector_from(args)
    with failures_told('detect') as failures:
        written = detector.write(
            args.inputs, args.out, draw=args.draw, progress=True, on_error=failures.append
        )
    print(f'Pictures: {written.pictures}')
    print(f'People:   {written.people} with a score of {detector.confident_score:g} or more')
    print(f'Results:  {Path(args.out, "detections.json")}')
    return 1 if failures else 0
