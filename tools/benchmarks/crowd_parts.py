"""What the crowd parts cost: the speed table of docs/crowd-parts.md.

    python tools/benchmarks/crowd_parts.py [--rcnn CONFIG CHECKPOINT] [--tll CONFIG CHECKPOINT]

RepLoss's and TLL's costs depend on how much a model finds, so they are timed on trained ones.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

import numpy as np
import torch
from mmcv.ops import nms
from mmdet.apis import init_detector
from mmdet.registry import MODELS
from mmengine.dataset import pseudo_collate
from mmengine.optim import build_optim_wrapper
from mmengine.runner import load_checkpoint
from torch import Tensor

from mmped import apis
from mmped.annotations.crowd import CrowdSettings
from mmped.annotations.crowd.writing import frames
from mmped.annotations.record import to_corners
from mmped.ops import adaptive_nms
from mmped.ops.crowding import crowd_density

DEVICE = 'cuda' if torch.cuda.is_available() else 'cpu'


def side_by_side(name: str, *jobs: Callable, repeats: int) -> None:
    """Prints the median times of the yardstick and of ours, which take turns."""
    times: tuple[list[float], ...] = ([], [])
    for _ in range(repeats + 1):
        for job, own in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            if DEVICE == 'cuda':
                torch.cuda.synchronize()
            own.append(1000 * (time.perf_counter() - start))
    theirs, mine = (median(own[1:]) for own in times)
    print(f'| {name} | {mine:.2f} | {theirs:.2f} | {mine / theirs:.2f} |', flush=True)


def candidates(count: int, per_person: int) -> tuple[Tensor, Tensor, Tensor]:
    """Jittered boxes around generated people, with their true densities; scenes in a row."""
    people: list[Any] = []
    for scene, (record, _) in enumerate(frames(CrowdSettings(images=1000, seed=7))):
        own = np.array([box['fbox'] for box in record['gtboxes'] if box['tag'] == 'person'], float)
        people.extend(to_corners(own.reshape(-1, 4)) + np.array([400, 0, 400, 0]) * scene)
        if len(people) * per_person >= count:
            break
    boxes = torch.tensor(np.array(people[: count // per_person]), dtype=torch.float32)
    densities = crowd_density(boxes).repeat(per_person)
    boxes = boxes.repeat(per_person, 1)
    boxes += 0.06 * torch.randn_like(boxes) * (boxes[:, 2:] - boxes[:, :2]).repeat(1, 2)
    return boxes.to(DEVICE), torch.rand(count).to(DEVICE), densities.to(DEVICE)


def time_suppression() -> None:
    for count, per_person in ((1000, 10), (1000, 40), (10_000, 10), (10_000, 100)):
        boxes, scores, densities = candidates(count, per_person)
        side_by_side(
            f"Adaptive NMS on {count:,} boxes of {count // per_person:,} people; mmcv's NMS",
            partial(nms, boxes, scores, 0.5),
            partial(adaptive_nms, boxes, scores, densities),
            repeats=15,
        )


def time_reploss(config: str, checkpoint: str) -> None:
    def training_step(extra_losses: list[dict]) -> Callable:
        cfg = apis.load_config(config, {'model.roi_head.extra_losses': extra_losses})
        model = MODELS.build(cfg.model).to(DEVICE).train()
        load_checkpoint(model, checkpoint, 'cpu')
        cfg.optim_wrapper.optimizer.lr = 0.0  # both stay the same model
        return partial(model.train_step, data, build_optim_wrapper(model, cfg.optim_wrapper))

    cfg = apis.load_config(config)
    dataset = apis.build_dataset(cfg, 'train')
    data = pseudo_collate([dataset[i] for i in range(cfg.train_dataloader.batch_size)])
    steps = training_step([]), training_step([dict(type='RepLoss')])
    side_by_side(f'A step of `{config}` with RepLoss; without', *steps, repeats=30)


@torch.no_grad()
def time_tll(config: str, checkpoint: str) -> None:
    cfg = apis.load_config(config)
    dataset = apis.build_dataset(cfg, 'val')
    model = init_detector(cfg, checkpoint, 'random', DEVICE)
    samples = [dataset[i] for i in range(0, len(dataset), len(dataset) // 10)]
    images = [model.data_preprocessor(pseudo_collate([sample]))['inputs'] for sample in samples]
    maps = [model(image) for image in images]
    side_by_side(
        f'Decoding {len(maps)} images of `{config}` with the MRF; their forward passes',
        lambda: [model(image) for image in images],
        lambda: [model.bbox_head.predict_by_feat(*own, [{}]) for own in maps],
        repeats=5,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for model in ('--rcnn', '--tll'):
        parser.add_argument(model, nargs=2, metavar=('CONFIG', 'CHECKPOINT'))
    args = parser.parse_args()
    torch.manual_seed(0)
    print('| Ours; the yardstick | Ours, ms | Yardstick, ms | Ratio |\n|---|---|---|---|')
    time_suppression()
    if args.rcnn:
        time_reploss(*args.rcnn)
    if args.tll:
        time_tll(*args.tll)


if __name__ == '__main__':
    main()
