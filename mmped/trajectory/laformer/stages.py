"""Runs both of LAformer's training stages in one run."""

from typing import Any

from mmdet.registry import HOOKS
from mmengine.hooks import Hook
from mmengine.model import is_model_wrapper
from mmengine.runner import IterBasedTrainLoop, Runner


@HOOKS.register_module()
class SecondStageHook(Hook):
    """Switches the refinement on, and restarts the optimiser.

    Args:
        begin: the epochs of stage one, or its iterations where the loop counts those.
        lr_factor: stage two's first learning rate, over stage one's. The schedule goes on from it.
    """

    def __init__(self, begin: int, lr_factor: float = 1.0) -> None:
        self.begin, self.lr_factor = begin, lr_factor

    def before_train_epoch(self, runner: Runner) -> None:
        if not isinstance(runner.train_loop, IterBasedTrainLoop):
            self._set_stage(runner, runner.epoch)

    def before_train_iter(self, runner: Runner, batch_idx: int, data_batch: Any = None) -> None:
        if isinstance(runner.train_loop, IterBasedTrainLoop):
            self._set_stage(runner, runner.iter)

    def _set_stage(self, runner: Runner, done: int) -> None:
        model = runner.model.module if is_model_wrapper(runner.model) else runner.model
        model.stage.fill_(2 if model.refinement and done >= self.begin else 1)
        if done == self.begin:
            optimiser = runner.optim_wrapper.optimizer
            optimiser.state.clear()
            for group in optimiser.param_groups:
                group['lr'] = self.lr_factor * group.get('initial_lr', group['lr'])
