"""mmengine's Runner, made to work on CPUs and to lose nothing when it is killed."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import torch.distributed
from mmdet.datasets import MultiSourceSampler
from mmdet.registry import RUNNERS
from mmengine.dataset import InfiniteSampler
from mmengine.device import get_device
from mmengine.dist import is_distributed, master_only
from mmengine.model import BaseTTAModel, MMDistributedDataParallel, is_model_wrapper
from mmengine.runner import IterBasedTrainLoop, Runner
from torch import nn

from mmped.engine.checkpoints import latest_checkpoint
from mmped.engine.checks import check_training_data
from mmped.engine.distributed import BroadcastBuffersHook
from mmped.engine.divergence import require_finite_weights
from mmped.engine.precision import for_cpu
from mmped.errors import InputError
from mmped.files import replacing
from mmped.weights.fit import misfit
from mmped.weights.loading import weights_in

ENDLESS = (InfiniteSampler, MultiSourceSampler)


class _AfterSkipping:
    """Batches whose sampler has already passed those that a resumed loop wants to drop."""

    def __init__(self, batches: Iterator[Any], skipped: int) -> None:
        self.batches, self.skipped = batches, skipped

    def __next__(self) -> Any:
        self.skipped -= 1
        return next(self.batches) if self.skipped < 0 else None

    def skip_iter(self, count: int) -> None:
        """How onedl-mmengine drops them."""
        self.skipped -= count


@RUNNERS.register_module()
class PedRunner(Runner):
    """Adds gloo and bfloat16 on a CPU, atomic saves, and a check that loaded weights fit."""

    _weights_must_fit = False

    def setup_env(self, env_cfg: dict[str, Any]) -> None:
        if self.launcher == 'pytorch' and get_device() == 'cpu' and not is_distributed():
            torch.distributed.init_process_group('gloo')
        super().setup_env(env_cfg)

    def wrap_model(self, model_wrapper_cfg: dict[str, Any] | None, model: nn.Module) -> nn.Module:
        if self.distributed and get_device() == 'cpu' and model_wrapper_cfg is None:
            unused = self.cfg.get('find_unused_parameters', False)
            return MMDistributedDataParallel(
                module=model, broadcast_buffers=False, find_unused_parameters=unused
            )
        return super().wrap_model(model_wrapper_cfg, model)

    def build_optim_wrapper(self, optim_wrapper: Any) -> Any:
        if isinstance(optim_wrapper, dict) and get_device() == 'cpu':
            optim_wrapper = for_cpu(optim_wrapper)
        return super().build_optim_wrapper(optim_wrapper)

    def build_param_scheduler(self, scheduler: Any) -> Any:
        # mmengine refuses a trial run that ends before its warm-up does.
        def is_reached(phase: Any) -> bool:
            if not isinstance(phase, dict):
                return True
            length = self.max_epochs if phase.get('by_epoch', True) else self.max_iters
            return 'end' in phase or phase.get('begin', 0) < length

        if isinstance(scheduler, list):
            scheduler = list(filter(is_reached, scheduler))
        return super().build_param_scheduler(scheduler)

    def register_default_hooks(self, hooks: dict[str, Any] | None = None) -> None:
        hooks = dict(hooks or {})
        saving = hooks.get('checkpoint', dict(type='CheckpointHook', interval=1))
        if isinstance(saving, dict) and saving.get('type') == 'CheckpointHook':
            hooks['checkpoint'] = {**saving, 'type': 'SafeCheckpointHook'}
        hooks.setdefault('finite_loss', dict(type='FiniteLossHook'))
        if hooks['finite_loss'] is None:
            del hooks['finite_loss']
        if self.rank != 0:
            # Every rank's logger would write the test results over the others', in one file.
            hooks['logger'] = None
        super().register_default_hooks(hooks)
        if self.distributed:
            self.register_hook(BroadcastBuffersHook())

    @master_only
    def save_checkpoint(self, out_dir: str, filename: str, *args: Any, **kwargs: Any) -> None:
        require_finite_weights(self)
        if '://' in str(out_dir):  # an object store's writes are atomic already
            super().save_checkpoint(out_dir, filename, *args, **kwargs)
            return
        with replacing(Path(out_dir, filename)) as partial:
            super().save_checkpoint(str(partial.parent), partial.name, *args, **kwargs)

    def load_or_resume(self) -> None:
        if self._has_loaded:
            return
        # Unlike mmengine's own, resume='auto' leaves load_from for the first start only.
        if self._resume == 'auto' or (self._resume and self._load_from is None):  # type: ignore[has-type]
            latest = latest_checkpoint(self.work_dir)
            self._resume = latest is not None
            if latest:
                self._load_from = str(latest)
            else:
                self.logger.warning(f'{self.work_dir} has no checkpoint: training starts afresh.')
        super().load_or_resume()

    def load_checkpoint(self, filename: str, *args: Any, **kwargs: Any) -> dict[str, Any]:
        checkpoint = super().load_checkpoint(filename, *args, **kwargs)
        model = self.model
        while is_model_wrapper(model) or isinstance(model, BaseTTAModel):
            model = model.module
        # Fine-tuning may start from other weights; resuming and testing may not.
        if self._weights_must_fit and (
            problems := misfit(model.state_dict(), weights_in(checkpoint)).describe(most=3)
        ):
            raise InputError(f'{filename} does not fit the config: {problems}')
        return checkpoint

    def resume(self, filename: str, *args: Any, **kwargs: Any) -> None:
        self._weights_must_fit = True
        super().resume(filename, *args, **kwargs)
        loop, loader = self.train_loop, self.train_dataloader
        sampler = getattr(loader.batch_sampler, 'sampler', None)
        if isinstance(loop, IterBasedTrainLoop) and isinstance(sampler, ENDLESS):
            # The loop would load and augment every past batch, only to drop it.
            self._past_batches = iter(loader.batch_sampler)  # closing it would end the sampler
            deque(islice(self._past_batches, loop.iter), maxlen=0)
            loop.dataloader_iterator = _AfterSkipping(loop.dataloader_iterator, loop.iter)

    def train(self) -> nn.Module:
        check_training_data(self)
        try:
            return super().train()
        except (AssertionError, RuntimeError, ValueError) as error:
            # Matching and pooling fail on such weights before there is any loss to look at.
            if not isinstance(error, InputError) and 'CUDA' not in str(error):
                require_finite_weights(self)
            raise

    def test(self) -> dict[str, Any]:
        self._weights_must_fit = True
        return super().test()
