"""The flags that say how to read annotations, for ``mmped eval`` and ``mmped data``."""

import json
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any


def add_reader_arguments(parser: ArgumentParser) -> None:
    parser.add_argument('--format', help="the annotations' format, where the path does not tell")
    parser.add_argument(
        '--reader',
        metavar='KEY=VALUE',
        type=option,
        action='append',
        default=[],
        help="an option of that format's reader, such as step=3 or classes=person,rider",
    )
    parser.add_argument('--box', choices=('full', 'visible', 'head'), help='default: full')
    parser.add_argument('--images', metavar='DIR', type=Path, help='the folder of the images')


def option(text: str) -> tuple[str, Any]:
    """KEY=VALUE, where the value is JSON, a word, or several of them between commas."""
    key, equals, value = text.partition('=')
    if not equals:
        raise ArgumentTypeError(f'{text!r} is not KEY=VALUE')
    for candidate in (value, f'[{value}]'):
        try:
            return key, json.loads(candidate)
        except ValueError:
            pass
    return key, value.split(',') if ',' in value else value
