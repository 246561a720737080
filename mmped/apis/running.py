"""Training and testing from a config."""

from pathlib import Path
from typing import Any

from mmdet.evaluation import DumpDetResults
from mmdet.registry import DATASETS, RUNNERS
from mmengine import Config
from mmengine.device import get_device
from mmengine.registry import init_default_scope
from mmengine.runner import Runner

from mmped.config import load_config as load_config
from mmped.config import naming_wrong_settings
from mmped.errors import InputError
from mmped.ops.bfloat16 import half_precision_on


def build_dataset(cfg: Config, split: str) -> Any:
    """The dataset of a config's ``'train'``, ``'val'`` or ``'test'`` loader."""
    if not cfg.get(f'{split}_dataloader'):
        raise InputError(f'{cfg.filename}: has no {split}_dataloader')
    init_default_scope('mmdet')
    return DATASETS.build(cfg[f'{split}_dataloader'].dataset)


def _build_runner(cfg: Config) -> Runner:
    cfg.runner_type = cfg.get('runner_type', 'PedRunner')
    return RUNNERS.build(cfg)


def train(cfg: Config, *, amp: bool = False, resume: str | None = None) -> Runner:
    """Train, and return the finished runner.

    Args:
        cfg: from :func:`load_config`.
        amp: mixed precision: float16 on a GPU, bfloat16 on a CPU that has it.
            Validation stays float32.
        resume: a checkpoint, or ``'auto'`` for the latest one in ``cfg.work_dir``.
    """
    cfg = cfg.copy()
    if half_precision_on(get_device(), amp):
        cfg.optim_wrapper = dict(cfg.optim_wrapper, type='AmpOptimWrapper')
    if resume == 'auto' and cfg.get('runner_type', 'PedRunner') == 'PedRunner':
        cfg.resume = resume
    elif resume:
        cfg.resume, cfg.load_from = True, None if resume == 'auto' else str(resume)
    with naming_wrong_settings(cfg):
        runner = _build_runner(cfg)
        runner.train()
    return runner


def test(
    cfg: Config, checkpoint: str | Path, *, amp: bool = False, out: str | None = None
) -> dict[str, float]:
    """Score a checkpoint on the config's test data. ``out`` names a pickle of the predictions."""
    if out and not out.endswith(('.pkl', '.pickle')):
        raise InputError(f'{out}: predictions are written as a pickle, so end the name in .pkl')
    cfg = cfg.copy()
    cfg.resume, cfg.load_from = False, str(checkpoint)
    if half_precision_on(get_device(), amp):
        cfg.test_cfg = dict(cfg.test_cfg, fp16=True)
    with naming_wrong_settings(cfg):
        runner = _build_runner(cfg)
        if out:
            runner.test_evaluator.metrics.append(DumpDetResults(out_file_path=out))
        return runner.test()
