"""A trained detector, from a config and a checkpoint."""

from pathlib import Path
from typing import TypeAlias

import torch
from mmdet.models.detectors import BaseDetector
from mmengine import Config

from mmped.config import load_config
from mmped.deploy.optimise import optimise
from mmped.deploy.torch_model import TorchModel
from mmped.errors import InputError
from mmped.ops.bfloat16 import half_precision_on
from mmped.weights.trained import load_model, only_warnings

DEFAULT_CONFIG = 'detr_r50_person'
CHECKPOINT_ENDINGS = ('.pth', '.pt', '.safetensors')

ConfigLike: TypeAlias = str | Path | Config | None


def config_of(model: ConfigLike) -> Config:
    if isinstance(model, Config):
        return model
    if model and Path(model).suffix.lower() in CHECKPOINT_ENDINGS:
        raise InputError(f'{model}: is a checkpoint; give it as that, and its config as the model')
    with only_warnings():
        return load_config(model or DEFAULT_CONFIG)


def load_detector(cfg: Config, checkpoint: str | Path | None, device: str | None) -> BaseDetector:
    """Only the default config has weights of its own: another's are where its training starts."""
    if checkpoint is None and Path(cfg.filename or '').stem == DEFAULT_CONFIG:
        checkpoint = cfg.load_from
    detector = load_model(cfg, checkpoint, device)
    if not isinstance(detector, BaseDetector):
        raise InputError(f'{cfg.filename}: {cfg.model.type} is not a detector')
    return detector


def load_for_inference(
    model: ConfigLike, checkpoint: str | Path | None, bfloat16: bool, device: str | None
) -> TorchModel:
    cfg = config_of(model)
    detector = load_detector(cfg, checkpoint, device)
    bfloat16 = half_precision_on(next(detector.parameters()).device.type, bfloat16)
    optimise(detector, torch.bfloat16 if bfloat16 else torch.float32)
    return TorchModel(detector, cfg, bfloat16)
