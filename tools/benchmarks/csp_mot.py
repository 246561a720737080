"""CSP against MMDetection's FCOS on MOT frames, with the same backbone and the same time.

    MMPED_DATA=FOLDER python tools/benchmarks/csp_mot.py

FOLDER holds ``mot/`` with ``train``, ``val`` and ``val_newscene``. CSP trains through mim, as
shipped. FCOS then gets as many iterations as fit in the time that CSP's took.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path

from mmengine import Config

from mmped import apis, zoo

CSP = 'csp_r18_mot.py'
SPLITS = ('val', 'val_newscene')
FIGURES = ('mr', 'coco_ap50', 'ap', 'ji')
PROBE_ITERATIONS = 100


def fcos_config(csp: Config) -> Config:
    """Stock FCOS, 64 channels wide, with CSP's backbone weights, data and optimiser."""
    stock = (
        'mmdet::fcos/fcos_r18_fpn_gn-head-center-normbbox-centeronreg-giou_8xb8-amp-lsj-200e_coco'
    )
    model = Config.fromstring(f"_base_ = '{stock}.py'", '.py').model
    model.data_preprocessor = csp.model.data_preprocessor
    model.backbone = dict(csp.model.backbone, type='ResNet', out_indices=(0, 1, 2, 3))
    model.neck.out_channels = 64
    model.bbox_head.update(num_classes=1, in_channels=64, feat_channels=64)
    model.test_cfg.update(csp.model.test_cfg)
    cfg = Config({**csp.to_dict(), 'model': model})
    cfg.optim_wrapper.clip_grad = dict(max_norm=35)
    return cfg


def train(cfg: Config, folder: Path) -> tuple[float, float]:
    """The seconds that the whole command took, and those of one iteration."""
    folder.mkdir(parents=True)
    cfg.dump(folder / 'config.py')
    command = ['-m', 'mim', 'train', 'mmped', folder / 'config.py', '--work-dir', folder]
    start = time.perf_counter()
    subprocess.run([sys.executable, *map(str, command)], check=True)
    seconds = time.perf_counter() - start
    log = next(folder.glob('*/vis_data/scalars.json')).read_text().splitlines()
    steps = [entry['time'] for entry in map(json.loads, log) if 'loss' in entry][1:]
    return seconds, sum(steps) / len(steps)


def rows(name: str, cfg: Config, folder: Path, seconds: float) -> list[str]:
    iterations, lines = cfg.train_cfg.max_iters, []
    for split in SPLITS:
        cfg.work_dir = str(folder / split)
        cfg.test_dataloader.dataset.update(ann_file=split, data_prefix=dict(img=split))
        scores = apis.test(cfg, folder / f'iter_{iterations}.pth')
        figures = ' | '.join(f'{100 * scores[f"ped/{figure}"]:.1f}' for figure in FIGURES)
        lines.append(f'| {name} | {iterations} | {seconds:.0f} | {split} | {figures} |')
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('--work-dir', type=Path, default=Path('work_dirs/csp_mot_benchmark'))
    folder = parser.parse_args().work_dir

    csp = apis.load_config(zoo.find_config(CSP))
    fcos = fcos_config(csp)
    csp_seconds, csp_step = train(csp, folder / 'csp')
    fcos.train_cfg.max_iters = PROBE_ITERATIONS
    unscored = dict(val_cfg=None, val_dataloader=None, val_evaluator=None)
    _, fcos_step = train(Config({**fcos.to_dict(), **unscored}), folder / 'probe')
    fcos.train_cfg.max_iters = round(csp.train_cfg.max_iters * csp_step / fcos_step)
    fcos.train_cfg.val_interval = fcos.train_cfg.max_iters
    fcos_seconds, _ = train(fcos, folder / 'fcos')

    table = rows('CSP', csp, folder / 'csp', csp_seconds)
    table += rows('FCOS', fcos, folder / 'fcos', fcos_seconds)
    print('| Model | Iterations | Seconds | Split | MR⁻² | COCO AP50 | AP | JI |')
    print('|---' * 8 + '|', *table, sep='\n')


if __name__ == '__main__':
    main()
