"""What mmengine lacks for training in several processes, on CPUs too."""

from mmdet.registry import HOOKS
from mmengine.dist import broadcast
from mmengine.hooks import Hook
from mmengine.runner import Runner


@HOOKS.register_module()
class BroadcastBuffersHook(Hook):
    """Validates on every rank with rank 0's batch-norm statistics, which are the ones saved."""

    priority = 'LOW'  # after EMAHook has swapped the averaged weights in

    def before_val_epoch(self, runner: Runner) -> None:
        for buffer in runner.model.buffers():
            broadcast(buffer)
