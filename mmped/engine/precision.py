"""Optimisers on a CPU, where mmengine refuses mixed precision."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from mmdet.registry import OPTIM_WRAPPERS
from mmengine.optim import OptimWrapper
from torch import nn


@OPTIM_WRAPPERS.register_module()
class CpuAmpOptimWrapper(OptimWrapper):
    """Runs the forward pass in bfloat16, whose range needs no loss scaling."""

    @contextmanager
    def optim_context(self, model: nn.Module) -> Iterator[None]:
        with super().optim_context(model), torch.autocast('cpu', torch.bfloat16):
            yield


def for_cpu(optim_wrapper: dict[str, Any]) -> dict[str, Any]:
    """A config's ``optim_wrapper``, without what only a GPU can run."""
    settings = dict(optim_wrapper)
    if settings.get('type') == 'AmpOptimWrapper':
        settings = {k: v for k, v in settings.items() if k not in ('loss_scale', 'dtype')}
        settings['type'] = 'CpuAmpOptimWrapper'
    if torch.__version__ < '2.4' and isinstance(settings.get('optimizer'), dict):
        settings['optimizer'] = {k: v for k, v in settings['optimizer'].items() if k != 'fused'}
    return settings
