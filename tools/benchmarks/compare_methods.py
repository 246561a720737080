"""Trains each method beside its baseline, on as many batches of the same data, and scores it.

    python tools/benchmarks/compare_methods.py generated --amp
    MMPED_DATA=FOLDER python tools/benchmarks/compare_methods.py mot --amp

The methods are listed in methods/*.yml. A finished run in the work folder is not repeated.
--record also times each model, and writes all figures into the metafiles, for zoo_page.py.
"""

import argparse
import json
import statistics
import time
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import torch
import yaml
from mmdet.registry import MODELS
from mmengine import Config
from mmengine.dataset import pseudo_collate
from mmengine.runner import load_checkpoint
from zoo_page import SUBSETS, Result, comparison_table

from mmped import apis, zoo
from mmped.evaluation import (
    PROTOCOLS,
    Evaluation,
    Protocol,
    Subset,
    compare,
    confidence_interval,
    evaluate,
    read_detections,
)

Changes = dict[str, Any]  # as for --cfg-options


class Method(msgspec.Struct, forbid_unknown_fields=True):
    config: str
    baseline: str | None = None
    data: tuple[str, ...] = ('generated', 'mot')  # those that have the labels which it needs
    variants: dict[str, Changes] = {}  # the same weights, decoded otherwise
    on_mot: Changes = {}  # beyond what `method_config` changes


class Data(NamedTuple):
    title: str
    iterations: int
    small: Subset


CITYPERSONS = PROTOCOLS['citypersons'].subsets
DATA = {
    'generated': Data('Generated crowds', 600, CITYPERSONS['Reasonable_small']),
    # No clearly visible person there is under 75 pixels, and a quarter of all are under 120.
    'mot': Data('MOT frames', 400, Subset((50, 120), (0.65, None))),
}
METHODS = {
    name: method
    for path in sorted(Path(__file__).with_name('methods').glob('*.yml'))
    for name, method in msgspec.yaml.decode(path.read_bytes(), type=dict[str, Method]).items()
}
TIMED_IMAGES = 9


def method_config(method: Method, data: str, work_dir: Path) -> Config:
    cfg = apis.load_config(method.config)
    if data == 'mot':
        # The frames, crops, pretrained backbone and optimiser of the MOT example.
        mot = apis.load_config('csp_r18_mot')
        for key in ('train_dataloader', 'val_dataloader', 'test_dataloader'):
            cfg[key] = mot[key]
        cfg.optim_wrapper.update(mot.optim_wrapper)
        cfg.model.backbone.update(
            base_channels=64, frozen_stages=1, init_cfg=mot.model.backbone.init_cfg
        )
        reader = cfg.model.neck or cfg.model.bbox_head
        reader.in_channels = [2 * channels for channels in reader.in_channels]
        cfg.merge_from_dict(method.on_mot)
    cfg.train_cfg.max_iters = DATA[data].iterations
    cfg.work_dir = str(work_dir / f'{data}_{DATA[data].iterations}' / method.config)
    cfg.update(val_cfg=None, val_dataloader=None, val_evaluator=None)
    return cfg


def changed(cfg: Config, changes: Changes) -> Config:
    cfg = Config(cfg.to_dict())
    cfg.merge_from_dict(changes)
    return cfg


def weights(cfg: Config) -> Path:
    return Path(cfg.work_dir, f'iter_{cfg.train_cfg.max_iters}.pth')


def train(cfg: Config, amp: bool) -> float:
    """The CPU seconds that training took, now or in an earlier run."""
    record = Path(cfg.work_dir, 'seconds.json')
    if not record.exists():
        start = time.process_time()
        apis.train(cfg, amp=amp)
        record.write_text(json.dumps(time.process_time() - start))
    return json.loads(record.read_text())


def score(cfg: Config, data: Data, name: str = 'default') -> Evaluation:
    prefix = Path(cfg.work_dir, name.replace(' ', '_'))
    found = Path(f'{prefix}.json')
    if not found.exists():
        apis.test(changed(cfg, {'test_evaluator.outfile_prefix': str(prefix)}), weights(cfg))
    labels = apis.build_dataset(cfg, 'test').annotations
    subsets = {
        'Reasonable': CITYPERSONS['Reasonable'],
        'Heavy': CITYPERSONS['Reasonable_occ=heavy'],
        'Small': data.small,
        'All': Subset(),
    }
    return evaluate(labels, read_detections(found, labels), Protocol('comparison', subsets))


def figures(own: Evaluation, other: Evaluation | None) -> Result:
    """Percentages, and for each subset the interval of MR⁻² and its paired test with ``other``."""
    everybody = own['All'].as_dict()
    metrics = {f'{name} MR': scores.mr for name, scores in own.subsets.items()}
    metrics.update(
        AP50=everybody['ap'], JI=everybody['ji'], Recall=everybody['tp'] / everybody['n_gt']
    )
    result: Result = {'Metrics': {name: percent(value) for name, value in metrics.items()}}
    for name in SUBSETS:
        interval = confidence_interval(own[name]) or ()
        result.setdefault('Intervals', {})[name] = [percent(end) for end in interval]
        if test := other and compare(own[name], other[name]):
            result.setdefault('p', {})[name] = round(test.p_value, 3)
    return result


def percent(fraction: Any) -> float:
    return round(100 * float(fraction), 1)


@torch.no_grad()
def latencies_ms(configs: list[Config]) -> list[float]:
    """Each model's median over single test images, on one core. The models take turns."""
    torch.set_num_threads(1)
    models, images = [], []
    for cfg in configs:
        dataset = apis.build_dataset(cfg, 'test')
        spread = range(0, len(dataset), len(dataset) // TIMED_IMAGES)[:TIMED_IMAGES]
        images.append([pseudo_collate([dataset[index]]) for index in spread])
        models.append(MODELS.build(cfg.model).eval())
        load_checkpoint(models[-1], str(weights(cfg)), strict=True)
        models[-1].test_step(images[-1][0])
    seconds: list[list[float]] = [[] for _ in configs]
    for turn in range(TIMED_IMAGES):
        for model, own_images, own_seconds in zip(models, images, seconds, strict=True):
            start = time.process_time()
            model.test_step(own_images[turn])
            own_seconds.append(time.process_time() - start)
    return [round(1000 * statistics.median(own), 1) for own in seconds]


class IndentingDumper(yaml.SafeDumper):
    """Indents lists, as the metafiles do."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow)


def record(config: str, result: Result) -> None:
    """Put the result in that config's metafile, in place of any on the same data."""
    path = zoo.find_config(config).with_name('metafile.yml')
    metafile = yaml.safe_load(path.read_bytes())
    (model,) = (model for model in metafile['Models'] if model['Name'] == config)
    others = [own for own in model.get('Results', []) if own['Dataset'] != result['Dataset']]
    model['Results'] = sorted([*others, result], key=lambda own: own['Dataset'])
    style: dict[str, Any] = dict(sort_keys=False, default_flow_style=None, allow_unicode=True)
    path.write_text(yaml.dump(metafile, None, IndentingDumper, width=90, **style), encoding='utf-8')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('data', choices=DATA)
    parser.add_argument('--work-dir', type=Path, default=Path('work_dirs/compare_methods'))
    parser.add_argument('--amp', action='store_true', help='for training')
    parser.add_argument('--methods', nargs='+', choices=METHODS, default=list(METHODS))
    parser.add_argument('--record', action='store_true', help='time, and write the metafiles')
    args = parser.parse_args()
    data = DATA[args.data]

    wanted = [name for name in args.methods if args.data in METHODS[name].data]
    baselines = [baseline for name in wanted if (baseline := METHODS[name].baseline)]
    scored: dict[str | None, Evaluation] = {}
    results, rows = {}, []
    for name in dict.fromkeys(baselines + wanted):
        method = METHODS[name]
        cfg = method_config(method, args.data, args.work_dir)
        seconds = train(cfg, args.amp)
        scored[name] = score(cfg, data)
        result: Result = {'Task': 'Pedestrian Detection', 'Dataset': data.title, 'Row': name}
        result |= {'Baseline': method.baseline} if method.baseline else {}
        result |= figures(scored[name], scored.get(method.baseline))
        result['Metrics']['Training CPU s'] = round(seconds)
        results[name] = result
        rows.append((cfg, result))
        for label, changes in method.variants.items():
            variant_cfg = changed(cfg, changes)
            variant = {'Row': label, **figures(score(variant_cfg, data, label), scored[name])}
            result.setdefault('Variants', []).append(variant)
            rows.append((variant_cfg, variant))

    if args.record:
        for (_, row), ms in zip(rows, latencies_ms([cfg for cfg, _ in rows]), strict=True):
            row['Metrics']['Latency ms'] = ms
        for name, result in results.items():
            record(METHODS[name].config, result)
    print(comparison_table(list(results.values())))


if __name__ == '__main__':
    main()
