"""``mmped eval``. It needs no torch."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import Any

from mmped.cli._reading import add_reader_arguments, option
from mmped.garbage import without_collecting


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        'protocol', help='citypersons, caltech, crowdhuman, generic, or a JSON file'
    )
    parser.add_argument('annotations', type=Path, help='a file or folder, as downloaded')
    parser.add_argument(
        'detections', nargs='+', help='COCO results, CrowdHuman JSON lines or Caltech folders'
    )
    parser.add_argument('--json', action='store_true', help='print JSON and nothing else')
    parser.add_argument('--out', metavar='DIR', type=Path, help='write the plots there')
    parser.add_argument('--names', nargs='+', metavar='NAME', help='of the detectors')
    parser.add_argument(
        '--subset',
        metavar='NAME[:RANGES]',
        type=_subset,
        action='append',
        help='report only these: Reasonable, or your own, as Near:height=80..,visibility=0.5..1; '
        'plots, errors and intervals are of the first',
    )
    parser.add_argument(
        '--rule',
        metavar='KEY=VALUE',
        type=option,
        action='append',
        default=[],
        help='change a rule of the protocol, such as height_scale=0.78125',
    )
    parser.add_argument('--errors', action='store_true', help='break the errors down by kind')
    parser.add_argument(
        '--bootstrap',
        action='store_true',
        help='give confidence intervals, and test each detector against the first',
    )
    parser.add_argument('--resamples', type=int, default=1000, help='default: %(default)s')
    parser.add_argument('--coco', action='store_true', help="also give COCO's AP")
    parser.add_argument(
        '--export', metavar='DIR', type=Path, help="write the benchmark's submission format there"
    )
    add_reader_arguments(parser)


def _subset(text: str) -> tuple[str, dict[str, Any]]:
    name, _, rest = text.partition(':')
    ranges: dict[str, Any] = {}
    for part in filter(None, rest.split(',')):
        found = re.fullmatch(r'(height|visibility)=(\d*\.?\d+)?\.\.(\d*\.?\d+)?', part.strip())
        if not found:
            raise ArgumentTypeError(f'{part!r} is not like height=50..75 or visibility=0.65..')
        ranges[found[1]] = tuple(float(end) if end else None for end in found.groups()[1:])
    return name, ranges


@without_collecting()
def run(args: Namespace) -> None:
    from mmped.cli._scoring import score_files

    score_files(args)
