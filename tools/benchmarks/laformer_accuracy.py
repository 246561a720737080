"""Trains and scores the small LAformer configs, and prints the tables of their README.

    python tools/benchmarks/laformer_accuracy.py ablations
    MMPED_DATA=FOLDER python tools/benchmarks/laformer_accuracy.py argoverse1
    MMPED_DATA=FOLDER python tools/benchmarks/laformer_accuracy.py eth_ucy

A finished run in the work folder is not repeated.
"""

import argparse
import json
import time
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np
from mmengine import Config

from mmped import apis
from mmped.trajectory.metrics import score_forecasts
from mmped.trajectory.readers.eth_ucy import TEST_FILES

ABLATIONS: dict[str, dict[str, Any]] = {
    'Whole model': {},
    'No lanes': {'model.lanes': False},
    'Lanes, not scored': {'model.lane_scoring': None},
    'Endpoint scoring': {'model.lane_scoring': 'endpoint'},
    'k = 4': {'model.top_k': 4},
    'No refinement': {'model.refinement': False},
    'No offset loss': {'model.loss': dict(offset=0)},
    'No angle loss': {'model.loss': dict(angle=0)},
    'No z': {'model.latent_size': 0},
}


def trained(cfg: Config, folder: Path) -> dict[str, float]:
    """The last checkpoint's scores, and the CPU seconds that training took."""
    record = folder / 'scores.json'
    if not record.exists():
        cfg.update(work_dir=str(folder), val_cfg=None, val_dataloader=None, val_evaluator=None)
        start = time.process_time()
        apis.train(cfg)
        seconds = time.process_time() - start
        scores = apis.test(cfg, folder / f'iter_{cfg.train_cfg.max_iters}.pth')
        scores = {name.removeprefix('forecast/'): value for name, value in scores.items()}
        record.write_text(json.dumps({**scores, 'CPU s': seconds}))
    return json.loads(record.read_text())


def constant_velocity(cfg: Config) -> dict[str, float]:
    """One mode, at the mean velocity of as many last steps as scores best."""
    samples = [sample for sample, _ in apis.build_dataset(cfg, 'test')]
    ahead, scores = np.arange(1, len(samples[0].future) + 1)[None, :, None], []
    for steps in range(1, len(samples[0].past)):
        forecasts = [
            sample.forecast(ahead * -sample.past[-1 - steps] / steps, np.ones(1))
            for sample in samples
        ]
        scores.append(score_forecasts(forecasts, cfg.test_evaluator.protocol))
    return min(scores, key=lambda each: each['minFDE_1'])


def ablations(folder: Path) -> dict[str, dict[str, float]]:
    return {
        name: trained(apis.load_config('laformer_quickstart', options), folder / name)
        for name, options in ABLATIONS.items()
    } | {'Constant velocity': constant_velocity(apis.load_config('laformer_quickstart'))}


def argoverse1(folder: Path) -> dict[str, dict[str, float]]:
    cfg = apis.load_config('laformer_small_argoverse1')
    return {'LAformer': trained(cfg, folder), 'Constant velocity': constant_velocity(cfg)}


def eth_ucy(folder: Path) -> dict[str, dict[str, float]]:
    rows = {}
    for fold in TEST_FILES:
        options = {f'{n}_dataloader.dataset.source.held_out': fold for n in ('train', 'test')}
        rows[fold] = trained(apis.load_config('laformer_eth-ucy', options), folder / fold)
    return rows | {'Average': {key: mean(r[key] for r in rows.values()) for key in rows[fold]}}


TABLES = {
    ablations: ('minADE_5', 'minFDE_5', 'MR_5', 'CPU s'),
    argoverse1: ('minADE_6', 'minFDE_6', 'MR_6', 'minFDE_1', 'CPU s'),
    eth_ucy: ('minADE_20', 'minFDE_20', 'minADE_1', 'minFDE_1', 'CPU s'),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    tables = {table.__name__: table for table in TABLES}
    parser.add_argument('table', choices=tables)
    parser.add_argument('--work-dir', type=Path, default=Path('work_dirs/laformer_accuracy'))
    args = parser.parse_args()

    table = tables[args.table]
    rows, columns = table(args.work_dir / args.table), TABLES[table]
    print(f'| | {" | ".join(columns)} |\n|{"---|" * (len(columns) + 1)}')
    for name, scores in rows.items():
        cells = [f'{scores[key]:.3g}' if key in scores else '' for key in columns]
        print(f'| {name} | {" | ".join(cells)} |')


if __name__ == '__main__':
    main()
