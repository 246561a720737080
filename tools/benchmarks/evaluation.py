"""Print the speed tables of docs/evaluation.md. Needs the reference data, and brambox:

    pip install --target peers --no-deps brambox 'pandas<3' pytz
    PYTHONPATH=peers python tools/benchmarks/evaluation.py

Every figure includes loading the files, which are unzipped first for both sides.
"""

import argparse
import compileall
import gzip
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

from mmped.annotations import read_annotations

CHECKOUT = Path(__file__).parents[2]
REFERENCE = Path(os.environ.get('MMPED_REFERENCE_DATA', CHECKOUT.parent / 'shared' / 'data'))
PEERS = Path(__file__).with_name('evaluation_peers.py')


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def run(*arguments: object, repeats: int = 1) -> Run:
    """The median of that many Python processes."""
    runs = []
    for _ in range(repeats):
        start = time.perf_counter()
        command = [sys.executable, *map(str, arguments)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            output = ''.join(process.stdout or ())
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f'{" ".join(command)} failed')
        runs.append(Run(time.perf_counter() - start, usage.ru_maxrss / 1024, output))
    return sorted(runs)[repeats // 2]


def unzip(name: str, folder: Path) -> Path:
    source = REFERENCE / 'evaluation' / name
    target = folder / source.stem
    # In pieces, since a child's peak memory starts from this process's.
    with gzip.open(source) as zipped, target.open('wb') as file:
        shutil.copyfileobj(zipped, file)
    return target


def caltech(folder: Path) -> tuple[Path, Path, Path]:
    """The .vbb files, the same labels as text, which is all that brambox reads, and detections."""
    for archive in (REFERENCE / 'evaluation' / 'caltech').glob('*.tar.xz'):
        with tarfile.open(archive) as file:
            file.extractall(folder, filter='data')
    record = read_annotations(folder / 'annotations')
    text = folder / 'text'
    text.mkdir()
    columns = [record.full, record.visibility < 1, record.visible, record.ignore]
    table = np.column_stack([*columns, np.zeros(len(record.full))]).round().astype(int)
    table[:, 2:4] = table[:, 2:4].clip(1)  # brambox divides by the area
    for image, name in enumerate(record.image_ids):
        lines = [f'person {" ".join(map(str, row))}\n' for row in table[record.rows(image)]]
        (text / f'{name}.txt').write_text('% bbGt version=3\n' + ''.join(lines))
    return folder / 'annotations', text, folder / 'res' / 'F-DNN'


def repeat_images(path: Path, times: int) -> Path:
    target = path.with_name(f'{times}x_{path.name}')
    with target.open('w') as file:
        for copy in range(times):
            with path.open() as lines:
                file.writelines(line.replace('"ID": "', f'"ID": "{copy}-') for line in lines)
    return target


def ratio(theirs: float, ours: float) -> str:
    return f'{theirs:.2f} / {ours:.2f} = {theirs / ours:.1f}×'


def compare(name: str, peer: str, case: tuple[str, Path, Path], repeats: int) -> None:
    theirs = run(PEERS, *case, repeats=1 if peer == 'mmdet' else min(repeats, 3))
    their_work = json.loads(theirs.output.splitlines()[-1])
    ours = run('-m', 'mmped', 'eval', *case, repeats=repeats)
    our_work = [json.loads(run(PEERS, *case, '--mmped').output) for _ in range(repeats)]
    our_seconds = median(work['seconds'] for work in our_work)
    cells = [
        name,
        peer,
        ratio(theirs.seconds, ours.seconds),
        ratio(their_work['seconds'], our_seconds),
        ratio(their_work['seconds'], ours.seconds).split()[-1],
        f'{100 * their_work["mr"]:.2f}, {100 * our_work[0]["mr"]:.2f}',
    ]
    print(f'| {" | ".join(cells)} |', flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('--repeats', type=int, default=5)
    parser.add_argument('--skip-mmdet', action='store_true', help='it takes most of the time')
    args = parser.parse_args()
    # As pip does on installing, and has done for the peers.
    compileall.compile_dir(CHECKOUT / 'mmped', quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        crowd = [unzip(f'crowdhuman/simulated_{end}.gz', folder) for end in ('gt.odgt', 'dt.jsonl')]
        city = [unzip(f'citypersons/{name}.json.gz', folder) for name in ('val_gt', 'dt_mgan')]
        vbb, text, results = caltech(folder)

        print(
            '| Case | Peer | Whole processes, s | After imports, s | Mixed | MR⁻², peer and mmped |'
        )
        print('|---|---|---|---|---|---|')
        if not args.skip_mmdet:
            compare('CrowdHuman', 'mmdet', ('crowdhuman', crowd[0], crowd[1]), args.repeats)
        compare('CityPersons', 'brambox', ('citypersons', city[0], city[1]), args.repeats)
        compare('Caltech', 'brambox', ('caltech', text, results), args.repeats)

        print('\n| `mmped eval` on | Seconds | Peak MB |\n|---|---|---|')
        cases = {
            'CrowdHuman': ('crowdhuman', *crowd),
            'CrowdHuman, ten times over': ('crowdhuman', *(repeat_images(p, 10) for p in crowd)),
            'CrowdHuman, `--errors --bootstrap`': ('crowdhuman', *crowd, '--errors', '--bootstrap'),
            'Caltech, from `.vbb`': ('caltech', vbb, results),
        }
        for name, case in cases.items():
            ours = run('-m', 'mmped', 'eval', *case, repeats=min(args.repeats, 3))
            print(f'| {name} | {ours.seconds:.2f} | {ours.megabytes:.0f} |', flush=True)


if __name__ == '__main__':
    main()
