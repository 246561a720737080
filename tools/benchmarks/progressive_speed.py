"""Times the progressive detectors beside MMDetection's plain ones, and prints a table.

Each cell runs in a fresh process, which gives its peak memory. Weights are random, adjusted so that
boxes stay person-shaped and a set share of the queries is noisy. Stock models run in float32 only:
on a CPU, mmengine refuses mixed precision and mmcv's RoIAlign refuses bfloat16.
"""

import argparse
import logging
import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import mmdet
import torch
from mmdet.models.detectors import BaseDetector
from mmdet.registry import MODELS
from mmdet.structures import DetDataSample
from mmdet.structures.bbox import bbox_cxcywh_to_xyxy
from mmengine import Config, init_default_scope
from mmengine.optim import build_optim_wrapper
from mmengine.structures import InstanceData

from mmped.models.progressive.sparse_rcnn import initial_boxes
from mmped.registry import register_all
from mmped.zoo import find_config

CONFIGS = {
    'sparse-rcnn': (
        'sparse_rcnn/sparse-rcnn_r50_fpn_1x_coco.py',
        'progressive-sparse-rcnn_r50_500q_crowdhuman.py',
    ),
    'deformable-detr': (
        'deformable_detr/deformable-detr-refine_r50_16xb2-50e_coco.py',
        'progressive-deformable-detr_r50_crowdhuman.py',
    ),
}
TASKS = ('inference', 'training')
SIDES = ('stock', 'float32', 'amp')
PEOPLE = 23


def load_config(host: str, side: str, queries: int) -> Config:
    """Ours, or MMDetection's with the same classes, queries, widths and frozen layers."""
    stock, ours = CONFIGS[host]
    cfg = Config.fromfile(find_config(ours))
    cfg.model.num_queries = queries
    if side != 'stock':
        return cfg
    ours_model = cfg.model
    cfg = Config.fromfile(Path(mmdet.__file__).parent / '.mim' / 'configs' / stock)
    model = cfg.model
    model.backbone.norm_cfg = ours_model.backbone.norm_cfg
    if host == 'sparse-rcnn':
        model.rpn_head.num_proposals = model.test_cfg.rcnn.max_per_img = queries
        for head in model.roi_head.bbox_head:
            head.num_classes = 1
    else:
        model.num_queries = model.test_cfg.max_per_img = queries
        model.bbox_head.num_classes = 1
        for part in (model.encoder, model.decoder):
            part.layer_cfg.ffn_cfg.feedforward_channels = ours_model.ffn_width
    return cfg


@torch.no_grad()
def build_model(cfg: Config) -> BaseDetector:
    cfg.model.backbone.init_cfg = None
    model = MODELS.build(cfg.model)
    model.init_weights()
    for name, parameter in model.named_parameters():
        if 'init_proposal_bboxes' in name:
            parameter.copy_(initial_boxes(len(parameter), 'spread'))
        elif 'fc_reg' in name:
            parameter.mul_(0.05)
        elif name.endswith('sampling_offsets.weight'):
            parameter.normal_(std=0.05)
    return model


def make_batch(images: int, height: int, width: int) -> dict[str, Any]:
    boxes = bbox_cxcywh_to_xyxy(initial_boxes(PEOPLE, 'spread') * 0.97)
    people = InstanceData(
        bboxes=boxes * torch.tensor([width, height] * 2), labels=torch.zeros(PEOPLE).long()
    )
    meta = dict(img_shape=(height, width), ori_shape=(height, width), scale_factor=(1.0, 1.0))
    return dict(
        inputs=list(torch.randint(256, (images, 3, height, width), dtype=torch.uint8)),
        data_samples=[DetDataSample(metainfo=meta, gt_instances=people) for _ in range(images)],
    )


@torch.no_grad()
def set_thresholds(model: BaseDetector, batch: dict[str, Any], noisy: float) -> None:
    """Accept a crowd's worth of queries, and make that share of all queries noisy."""
    data = model.data_preprocessor(batch)
    predictions = model.run_stages(model.extract_feat(data['inputs']), data['data_samples'])
    scores = predictions.logits[-2].flatten().sigmoid()
    accepted = PEOPLE / predictions.logits.shape[2]
    model.refiner.accept_score = float(scores.quantile(1 - accepted))
    model.refiner.drop_score = float(scores.quantile(max(1 - accepted - noisy, 0)))


def make_step(host: str, task: str, side: str, args: argparse.Namespace) -> Callable[[], Any]:
    """One call of what the runner calls for each batch."""
    register_all()
    init_default_scope('mmdet')
    logging.disable(logging.WARNING)
    torch.manual_seed(0)
    cfg = load_config(host, side, args.queries)
    model = build_model(cfg).train(task == 'training')
    batch = make_batch(args.images, *args.size)
    autocast = torch.autocast('cpu', torch.bfloat16, enabled=side == 'amp')
    if side != 'stock':
        with autocast:
            set_thresholds(model, batch, args.noisy)
    if task == 'inference':
        return torch.no_grad()(autocast(lambda: model.test_step(batch)))
    # The optimiser does all its work, but the weights stay as they were adjusted.
    cfg.optim_wrapper.optimizer.lr = 0.0
    cfg.optim_wrapper.type = 'CpuAmpOptimWrapper' if side == 'amp' else 'OptimWrapper'
    optimiser = build_optim_wrapper(model, cfg.optim_wrapper)
    return lambda: model.train_step(batch, optimiser)


def measure(host: str, task: str, side: str, args: argparse.Namespace) -> tuple[float, float]:
    """The best time in seconds, after a warm-up, and the process's peak memory in GiB."""
    torch.set_num_threads(args.threads)
    step = make_step(host, task, side, args)
    # One thread's CPU time is its wall time on a quiet machine, and means something on a busy one.
    clock = time.process_time if args.threads == 1 else time.perf_counter
    step()
    times = []
    for _ in range(args.repeats):
        start = clock()
        step()
        times.append(clock() - start)
    return min(times), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('--hosts', nargs='+', choices=CONFIGS, default=list(CONFIGS))
    parser.add_argument('--tasks', nargs='+', choices=TASKS, default=TASKS)
    parser.add_argument('--sides', nargs='+', choices=SIDES, default=SIDES)
    parser.add_argument('--size', nargs=2, type=int, default=(800, 1333), metavar=('H', 'W'))
    parser.add_argument('--images', type=int, default=1)
    parser.add_argument('--queries', type=int, default=500)
    parser.add_argument('--noisy', type=float, default=0.25, help='the share of noisy queries')
    parser.add_argument('--threads', type=int, default=2)
    parser.add_argument('--repeats', type=int, default=2)
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    print('| Detector | Task |', ' | '.join(args.sides), '|')
    print('|---' * (2 + len(args.sides)) + '|')
    for host in args.hosts:
        for task in args.tasks:
            cells, stock_seconds = [], None
            for side in args.sides:
                with ProcessPoolExecutor(1, get_context('spawn')) as process:
                    seconds, memory = process.submit(measure, host, task, side, args).result()
                ratio = f' (**{stock_seconds / seconds:.1f}×**)' if stock_seconds else ''
                cells.append(f'{seconds:.2f} s{ratio}, {memory:.1f} GiB')
                if side == 'stock':
                    stock_seconds = seconds
            print(f'| {host} | {task} |', ' | '.join(cells), '|', flush=True)


if __name__ == '__main__':
    main()
