"""A config's model with its trained weights."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from mmdet.registry import MODELS
from mmengine import Config, MMLogger
from mmengine.device import get_device
from mmengine.registry import init_default_scope
from mmengine.runner import CheckpointLoader
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from mmped.errors import InputError
from mmped.weights.fit import misfit
from mmped.weights.loading import weights_in


class _Uninitialised(TorchFunctionMode):
    """Skips drawing the random weights that a checkpoint will replace: most of building's time."""

    def __torch_function__(
        self, function: Callable, types: Any, args: tuple = (), kwargs: dict | None = None
    ) -> Any:
        kwargs = kwargs or {}
        if function in (Tensor.normal_, Tensor.uniform_, nn.init.kaiming_uniform_):
            return args[0] if args else kwargs['tensor']
        return function(*args, **kwargs)


@contextmanager
def only_warnings() -> Iterator[None]:
    logger = MMLogger.get_current_instance()
    level = logger.level
    logger.setLevel(logging.WARNING)
    try:
        yield
    finally:
        logger.setLevel(level)


def load_model(cfg: Config, checkpoint: str | Path | None, device: str | None = None) -> Any:
    """The model, ready to predict; by default on a GPU if there is one."""
    name = Path(cfg.filename or 'the config')
    if checkpoint is None:
        raise InputError(f'{name.name} needs a checkpoint; `mmped train {name.stem}` makes one')
    init_default_scope('mmdet')
    with only_warnings():
        weights = weights_in(CheckpointLoader.load_checkpoint(str(checkpoint), 'cpu'))
    with _Uninitialised():
        model = MODELS.build(cfg.model)
    if problems := misfit(model.state_dict(), weights).describe(most=3):
        raise InputError(f'{checkpoint} does not fit {name.name}: {problems}')
    model.load_state_dict(weights, strict=False)
    model.eval()
    return model.to(_available(device or get_device()))


def _available(device: str) -> str:
    try:
        torch.empty(0, device=device)
    except (RuntimeError, AssertionError) as error:
        raise InputError(f'device {device}: {str(error).splitlines()[0]}') from None
    return device
