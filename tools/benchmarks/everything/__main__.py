"""Times every interface beside its nearest stock equivalent, and prints the tables of speed.md.

    python -m tools.benchmarks.everything [--only REGEX] [--device cuda] [--write]

The converters need the reference data, and DETR's the Hugging Face hub.
"""

import argparse
import logging
import os
import re
import tempfile
import warnings
from pathlib import Path

import cv2
import torch
from mmengine import init_default_scope

from mmped.registry import register_all
from tools.benchmarks.everything import commands, data, models, timing

PAGE = Path(__file__).parents[3] / 'docs' / 'speed.md'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('--only', default='', help='the rows whose "section: name" matches this')
    parser.add_argument('--device', default='cpu', help='of the models')
    parser.add_argument('--write', action='store_true', help=f"rewrite {PAGE.name}'s rows")
    args = parser.parse_args()
    register_all()
    init_default_scope('mmdet')
    logging.disable(logging.WARNING)
    warnings.simplefilter('ignore')
    torch.set_num_threads(1)
    cv2.setNumThreads(0)
    clock = timing.cpu_seconds if args.device == 'cpu' else timing.gpu_seconds

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.update(XDG_CACHE_HOME=name, OMP_NUM_THREADS='1')
        sections = {
            'Training step': models.cases(args.device, training=True),
            'Inference': models.cases(args.device, training=False),
            'Opening a dataset': data.opening(folder),
            'Loading for training': data.loading(folder),
            'Scoring': data.scoring(folder),
            'Converters': commands.converters(folder),
            'Commands': commands.start_up(folder),
        }
        for title, cases in sections.items():
            chosen = [case for case in cases if re.search(args.only, f'{title}: {case.name}')]
            if chosen:
                print(f'\n## {title}\n\n{timing.HEADER}')
            for case in chosen:
                print(line := timing.row(case, clock), flush=True)
                if args.write:
                    write_row(title, case.name, line)


def write_row(title: str, name: str, line: str) -> None:
    """Replace that row of the page's table under that title, or add it."""
    before, heading, after = PAGE.read_text(encoding='utf-8').partition(f'## {title}\n')
    table = re.search(r'(^\|.*\n)+', after, re.MULTILINE)
    assert table, f'{PAGE} has no table under {title}'
    rows = {each.split(' | ')[0]: each for each in table[0].splitlines()} | {f'| {name}': line}
    after = after.replace(table[0], '\n'.join(rows.values()) + '\n', 1)
    PAGE.write_text(before + heading + after, encoding='utf-8')


if __name__ == '__main__':
    main()
