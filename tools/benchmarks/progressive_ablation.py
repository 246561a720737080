"""Compares last stages on generated crowds, over one trained base, and prints a table.

The base is trained first, unless the work folder has it. Each run then starts from the base's own
last stage and trains that alone. The rest is frozen, so its outputs are computed once.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from mmdet.registry import MODELS
from mmdet.structures import DetDataSample
from mmengine import Config, DictAction, MMLogger, init_default_scope
from mmengine.evaluator import Evaluator
from mmengine.runner import Runner
from torch import Tensor
from torch.utils.data import default_collate

from mmped.apis import load_config, train
from mmped.evaluation import Evaluation
from mmped.models.progressive import PedSparseRCNN
from mmped.models.progressive.sparse_rcnn import Queries
from mmped.models.progressive.structures import Predictions, Targets, image_sizes
from mmped.weights.loading import load_from_file, weights_in

BASE = 'sparse-rcnn_r18_quickstart.py'
VARIANTS: dict[str, dict[str, Any] | None] = {
    'ordinary': None,
    'progressive': {},
    'no-relation': dict(relation=False),
    'no-local-attention': dict(local_attention=False),
    'no-new-embedding': dict(new_embedding=False),
    's=0.5': dict(accept_score=0.5),
    'θ=0.6': dict(neighbour_iou=0.6),
}
BATCH = 4


@dataclass
class Image:
    """All that the last stage needs of one image."""

    maps: list[Tensor]
    queries: Queries
    sample: DetDataSample


def trained_base(cfg: Config) -> dict[str, Tensor]:
    checkpoint = Path(cfg.work_dir, f'iter_{cfg.train_cfg.max_iters}.pth')
    if not checkpoint.exists():
        train(cfg, amp=True, resume='auto')
    return dict(weights_in(load_from_file(checkpoint)))


def build(cfg: Config, weights: dict[str, Tensor], variant: str) -> PedSparseRCNN:
    model = MODELS.build(dict(cfg.model, progressive=VARIANTS[variant], freeze_base=True))
    model.load_state_dict(weights, strict=False)
    return model


@torch.no_grad()
def run_base(model: PedSparseRCNN, loader_cfg: Config) -> tuple[list[Image], dict[str, Any]]:
    """Every image of a dataset once, and the dataset's description."""
    once = dict(loader_cfg, sampler=dict(type='DefaultSampler', shuffle=False))
    loader, images = Runner.build_dataloader(once), []
    for batch in loader:
        data = model.data_preprocessor(batch)
        samples = data['data_samples']
        with torch.autocast('cpu', torch.bfloat16):
            maps = model.extract_feat(data['inputs'])
            pooler = model.roi_extractor.pooler(maps)
            queries = model.run_base(pooler, image_sizes(samples, maps[0]))[-1]
        for i, sample in enumerate(samples):
            own_maps = [level[i].permute(1, 2, 0) for level in maps]
            images.append(Image(own_maps, Queries(*(part[i] for part in queries)), sample))
    return images, loader.dataset.metainfo


def run_last_stage(model: PedSparseRCNN, images: list[Image]) -> Predictions:
    maps, queries = default_collate([(image.maps, image.queries) for image in images])
    with torch.autocast('cpu', torch.bfloat16):
        pooler = model.roi_extractor.pooler([level.permute(0, 3, 1, 2) for level in maps])
        last, selection = model.run_last_stage(pooler, queries)
    return Predictions.stack([last.logits], [last.boxes], selection)


def train_last_stage(model: PedSparseRCNN, images: list[Image], steps: int, rate: float) -> None:
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(parameters, rate, weight_decay=1e-4, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, steps, pct_start=0.05, cycle_momentum=False
    )
    model.train()
    for chosen in torch.randint(len(images), (steps, BATCH)).tolist():
        batch = [images[index] for index in chosen]
        targets = Targets.from_samples([image.sample for image in batch])
        losses = model.criterion(run_last_stage(model, batch), targets)
        optimiser.zero_grad()
        torch.cat(list(losses.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimiser.step()
        schedule.step()


def duplicates(evaluation: Evaluation) -> float:
    """Per person: second boxes on somebody, among as many best detections as there are people.

    A count of detections, unlike a score, is the same operating point for every model.
    """
    (scores,) = evaluation.headline.classes.values()
    matches, people = scores.matches, evaluation.headline.people
    best = np.flatnonzero(matches.true_positive | matches.false_positive)[:people]
    wrong = best[matches.false_positive[best]]
    return float(np.isin(wrong, matches.candidates.a).sum() / people)


@torch.no_grad()
def score(model: PedSparseRCNN, images: list[Image], evaluator: Evaluator) -> list[float]:
    model.eval()
    for start in range(0, len(images), BATCH):
        batch = images[start : start + BATCH]
        samples = [image.sample for image in batch]
        found = model.detect(run_last_stage(model, batch), samples)
        evaluator.process(model.add_pred_to_datasample(samples, found))
    figures = evaluator.evaluate(len(images))
    repeated = duplicates(evaluator.metrics[0].evaluation)
    return [figures['ped/mr'], figures['ped/ap'], figures['ped/ji'], repeated]


def print_row(name: str, runs: list[list[float]]) -> None:
    """The mean of each figure in percent, and its range over the seeds."""
    cells = [
        f'{values.mean():.1f}' + (f' ({values.min():.1f}–{values.max():.1f})' * (len(runs) > 1))
        for values in 100 * np.array(runs).T
    ]
    print(f'| {name} |', ' | '.join(cells), '|', flush=True)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('--work-dir', default=f'work_dirs/{Path(BASE).stem}')
    parser.add_argument('--variants', nargs='+', choices=VARIANTS, default=list(VARIANTS))
    parser.add_argument('--seeds', nargs='+', type=int, default=[0, 1, 2])
    parser.add_argument('--steps', type=int, default=800)
    parser.add_argument('--rate', type=float, default=1e-3)
    parser.add_argument('--cfg-options', nargs='+', action=DictAction, help='for the base')
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    cfg = load_config(BASE, {'randomness.seed': 0, **(args.cfg_options or {})})
    cfg.work_dir = args.work_dir
    init_default_scope('mmdet')
    weights = trained_base(cfg)
    MMLogger.get_current_instance().setLevel('WARNING')

    base = build(cfg, weights, 'ordinary').eval()
    np.random.seed(0)  # for the flips
    train_images, _ = run_base(base, cfg.train_dataloader)
    test_images, metainfo = run_base(base, cfg.test_dataloader)
    evaluator = Evaluator(cfg.test_evaluator)
    evaluator.dataset_meta = metainfo

    print('| Last stage | MR⁻² | AP | JI | Duplicates |\n|---|---|---|---|---|')
    print_row('as trained with the base', [score(base, test_images, evaluator)])
    for variant in args.variants:
        runs = []
        for seed in args.seeds:
            torch.manual_seed(seed)
            model = build(cfg, weights, variant)
            train_last_stage(model, train_images, args.steps, args.rate)
            runs.append(score(model, test_images, evaluator))
        print_row(variant, runs)


if __name__ == '__main__':
    main()
