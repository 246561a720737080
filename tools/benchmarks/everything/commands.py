"""Converters, and whole commands from start to exit."""

import subprocess
import sys
from functools import partial
from importlib import import_module
from pathlib import Path

import mmdet
import torch

from mmped.cli import COMMANDS
from mmped.weights import CONVERTERS, convert_checkpoint
from mmped.zoo import find_config
from tools.benchmarks.everything import native
from tools.benchmarks.everything.timing import Case, Cases, Job

REFERENCE_CASES = {
    'pedestron-csp': 'csp',
    'iter-e2edet': 'progressive_sparse_rcnn',
    'iter-deformable-detr': 'progressive_deformable_detr',
}
STOCK_TOOLS = Path(mmdet.__file__).parent / '.mim' / 'tools'


def _released(kind: str, folder: Path) -> str | Path:
    if kind == 'hf-detr':
        return 'hf://facebook/detr-resnet-50'
    if kind == 'laformer':
        return next(
            import_module('tests.reference').reference('trajectories/weights').glob('*.bin')
        )
    weights = import_module('tests.goldens').DetectorCase(REFERENCE_CASES[kind]).full_weights()
    torch.save({CONVERTERS[kind].key: weights}, folder / kind)
    return folder / kind


def converters(folder: Path) -> Cases:
    def jobs(kind: str, size: int) -> tuple[Job, ...]:
        source, target = _released(kind, folder), folder / 'converted.pth'

        def convert() -> None:
            convert_checkpoint(CONVERTERS[kind], source, target)
            target.unlink()

        return (convert,)

    for kind in CONVERTERS:
        yield Case(kind, '', partial(jobs, kind), sizes=(1,))


def start_up(folder: Path) -> Cases:
    def case(name: str, stock_name: str, *commands: list) -> Case:
        quiet = dict(check=True, cwd=folder, capture_output=True)
        jobs = tuple(partial(subprocess.run, [sys.executable, *each], **quiet) for each in commands)
        return Case(f'`{name}`', stock_name, lambda _: jobs, sizes=(1,))

    mmped = ['-m', 'mmped']
    yield case('--help', 'train.py --help', [*mmped, '--help'], [STOCK_TOOLS / 'train.py', '-h'])
    for name in COMMANDS:
        yield case(f'{name} --help', '', [*mmped, name, '--help'])

    boxes = native.random_boxes(20).tolist()
    labels, tracks = (
        native.crowdhuman(folder / 'tiny', boxes),
        native.eth_ucy(folder / 'tiny', boxes),
    )
    (folder / 'found.json').write_text('[{"image_id": "0", "bbox": [1, 1, 9, 9], "score": 1}]')
    yield case('models', '', [*mmped, 'models'])
    yield case('data stats', '', [*mmped, 'data', 'stats', labels])
    yield case('eval', '', [*mmped, 'eval', 'generic', labels, 'found.json'])
    yield case('forecast', '', [*mmped, 'forecast', tracks / 'a.txt'])

    config = find_config('csp_r18_quickstart')
    sizes = [f'{split}_dataloader.dataset.crowd_cfg.images=4' for split in ('train', 'val', 'test')]
    one_step = ['--cfg-options', 'train_cfg.max_iters=1', *sizes]
    for name, given in (
        ('train', [config]),
        ('test', [config, f'work_dirs/{config.stem}/iter_1.pth']),
    ):
        stock = [STOCK_TOOLS / f'{name}.py', *given, *one_step]
        yield case(name, f'{name}.py', [*mmped, name, *given, *one_step], stock)
