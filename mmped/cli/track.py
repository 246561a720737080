"""``mmped track``."""

from argparse import ArgumentParser, Namespace

from mmped.cli._detecting import (
    add_detector_arguments,
    detector_from,
    failures_told,
    silence_decoders,
)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add('video', help='a video, or a folder of its frames')
    add('--fps', type=float, help='frames a second, if the video does not state them')
    add(
        '--ground',
        '--homography',
        metavar='FILE',
        help='forecast paths too. The file holds a 3×3 homography from pixels to metres, or 4 or '
        'more rows of pixel x, y and ground x, y in metres',
    )
    add('--forecaster', metavar='FILE', help='an exported forecaster (default: the pedestrian one)')
    add_detector_arguments(parser, 'work_dirs/track')


def run(args: Namespace) -> int:
    silence_decoders()
    from mmped import apis
    from mmped.video.footage import Footage
    from mmped.video.ground import FORMS, GroundPlane

    # A mistake in either should not wait for the models.
    Footage(args.video, args.fps)
    if args.ground:
        GroundPlane.of(args.ground)

    forecaster = apis.Forecaster(args.forecaster) if args.forecaster else None
    tracker = apis.Tracker(detector_from(args), args.ground, forecaster)
    with failures_told('track') as failures:
        written = tracker.write(
            args.video,
            args.out,
            fps=args.fps,
            draw=args.draw,
            progress=True,
            on_error=failures.append,
        )
    print(f'Followed people through {written.frames} frames, and wrote:')
    print(*(f'  {path}' for path in written.files), sep='\n')
    if not args.ground:
        print(f'Forecasts need the ground in metres: --ground FILE, with {FORMS}.')
    return 1 if failures else 0
