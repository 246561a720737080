"""Stops a run that has diverged, before it can save over a good checkpoint."""

import math
from typing import Any

from mmdet.registry import HOOKS
from mmengine.hooks import Hook
from mmengine.runner import Runner

from mmped.errors import InputError

ADVICE = 'Earlier checkpoints are kept; check the labels, or lower the learning rate'


class Diverged(InputError):
    pass


@HOOKS.register_module()
class FiniteLossHook(Hook):
    """Names the terms and the images of a loss that is not finite."""

    priority = 'HIGH'

    def after_train_iter(
        self, runner: Runner, batch_idx: int, data_batch: Any = None, outputs: Any = None
    ) -> None:
        # The log reads every term at every step, so this waits for no GPU that is not waited for.
        losses = {name: value.item() for name, value in (outputs or {}).items() if 'loss' in name}
        if all(map(math.isfinite, losses.values())):
            return
        terms = [f'{name} is {value}' for name, value in losses.items() if not math.isfinite(value)]
        samples = data_batch.get('data_samples', ()) if isinstance(data_batch, dict) else ()
        names = [str(getattr(sample, 'img_path', sample)) for sample in samples]
        raise Diverged(
            f'iteration {runner.iter + 1}: {", ".join(terms[1:] or terms)}, on '
            f'{", ".join(names) or "its batch"}. {ADVICE}'
        )


def require_finite_weights(runner: Runner) -> None:
    """A gradient may be at fault where the loss is not, or the loss of another process."""
    for name, parameter in runner.model.named_parameters():
        if not parameter.isfinite().all():
            raise Diverged(f'iteration {runner.iter + 1}: {name} is no longer finite. {ADVICE}')
