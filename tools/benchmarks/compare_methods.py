"""Trains each crowd method beside its baseline, on the same batches, and writes the table.

    python tools/benchmarks/compare_methods.py generated
    MMPED_DATA=FOLDER python tools/benchmarks/compare_methods.py mot

A finished run in the work folder is not repeated. A method that changes suppression is also
scored, on the same weights, without that change.
"""

import argparse
import json
import time
from pathlib import Path
from typing import Any, NamedTuple

from mmengine import Config

from mmped import apis
from mmped.evaluation import Evaluation, compare, confidence_interval, evaluate, read_detections


class Method(NamedTuple):
    config: str
    baseline: str | None = None
    variants: tuple[tuple[str, dict[str, Any]], ...] = ()  # the same weights, decoded otherwise
    needs_visible_boxes: bool = False


ROI_GREEDY = ('greedy NMS', {'model.roi_head.suppression': None})
METHODS = {
    'Faster R-CNN': Method('faster-rcnn_r18_quickstart'),
    '+ RepLoss': Method('faster-rcnn_r18_reploss_quickstart', 'Faster R-CNN'),
    '+ Adaptive NMS': Method(
        'faster-rcnn_r18_adaptive-nms_quickstart',
        'Faster R-CNN',
        (ROI_GREEDY, ('soft', {'model.roi_head.suppression.soft': 'linear'})),
    ),
    '+ pairs and R2NMS': Method(
        'paired-rcnn_r18_r2nms_quickstart', 'Faster R-CNN', (ROI_GREEDY,), needs_visible_boxes=True
    ),
    'CSP': Method('csp_r18_quickstart'),
    'CSP + Adaptive NMS': Method(
        'csp_r18_adaptive-nms_quickstart',
        'CSP',
        (('greedy NMS', {'model.bbox_head.suppression': None}),),
    ),
    'TLL': Method('tll_r18_quickstart', 'CSP', (('no MRF', {'model.test_cfg.mrf': None}),)),
}
HEADER = (
    '| Method | MR⁻² (95% interval) | p | AP | JI | People found | Training, CPU s |\n'
    '|---|---|---|---|---|---|---|'
)


def method_config(method: Method, data: str, iterations: int) -> Config:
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
        cfg.model.neck.in_channels = [2 * channels for channels in cfg.model.neck.in_channels]
    cfg.train_cfg.max_iters = iterations
    cfg.update(val_cfg=None, val_dataloader=None, val_evaluator=None)
    return cfg


def train(cfg: Config, amp: bool) -> float:
    """The CPU seconds that training took, now or in an earlier run."""
    record = Path(cfg.work_dir, 'seconds.json')
    if not record.exists():
        start = time.process_time()
        apis.train(cfg, amp=amp)
        record.write_text(json.dumps(time.process_time() - start))
    return json.loads(record.read_text())


def score(cfg: Config, name: str, changes: dict[str, Any]) -> Evaluation:
    folder, cfg = Path(cfg.work_dir), Config(cfg.to_dict())
    cfg.merge_from_dict({**changes, 'test_evaluator.outfile_prefix': str(folder / name)})
    results = folder / f'{name}.json'
    if not results.exists():
        apis.test(cfg, folder / f'iter_{cfg.train_cfg.max_iters}.pth')
    labels = apis.build_dataset(cfg, 'test').annotations
    return evaluate(labels, read_detections(results, labels))


def row(name: str, own: Evaluation, other: Evaluation | None, seconds: str = '') -> str:
    scores = own.headline
    figures = scores.as_dict()
    interval, test = confidence_interval(scores), other and compare(scores, other.headline)
    assert interval is not None
    cells = [
        name,
        f'{100 * figures["mr"]:.1f} ({100 * interval.low:.1f}–{100 * interval.high:.1f})',
        f'{test.p_value:.3f}' if test else '',
        *(f'{100 * figures[key]:.1f}' for key in ('ap', 'ji')),
        f'{figures["tp"]} of {figures["n_gt"]}',
        seconds,
    ]
    return f'| {" | ".join(cells)} |'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('data', choices=('generated', 'mot'))
    parser.add_argument('--work-dir', type=Path, default=Path('work_dirs/compare_methods'))
    parser.add_argument('--iterations', type=int, default=600)
    parser.add_argument('--amp', action='store_true', help='for training')
    parser.add_argument('--methods', nargs='+', choices=METHODS, default=list(METHODS))
    args = parser.parse_args()

    lines, done = [HEADER], {}
    for name in args.methods:
        method = METHODS[name]
        if method.needs_visible_boxes and args.data == 'mot':
            continue
        cfg = method_config(method, args.data, args.iterations)
        cfg.work_dir = str(args.work_dir / f'{args.data}_{args.iterations}' / method.config)
        seconds = train(cfg, args.amp)
        done[name] = score(cfg, 'default', {})
        lines.append(row(name, done[name], done.get(method.baseline or ''), f'{seconds:.0f}'))
        for label, changes in method.variants:
            variant = score(cfg, label.replace(' ', '_'), changes)
            lines.append(row(f'same weights, {label}', variant, done[name]))
    table = '\n'.join(lines)
    (args.work_dir / f'{args.data}.md').write_text(table + '\n', encoding='utf-8')
    print(table)


if __name__ == '__main__':
    main()
