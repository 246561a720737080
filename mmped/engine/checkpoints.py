"""Checkpoints that survive a kill at any moment, and that plain ``torch.load`` can read."""

import logging
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from mmdet.registry import HOOKS
from mmengine.fileio import LocalBackend
from mmengine.hooks import CheckpointHook
from mmengine.logging import print_log
from mmengine.runner import Runner

from mmped.errors import InputError
from mmped.weights.loading import forget_log_history


def latest_checkpoint(work_dir: str | Path) -> Path | None:
    """The newest checkpoint that is whole, also in a work folder that was moved.

    ``None`` only if none was ever saved there.
    """
    work_dir = Path(work_dir)
    pointer = work_dir / 'last_checkpoint'
    named = Path(pointer.read_text(errors='replace').strip() if pointer.exists() else '')
    # A kill can come before mmengine writes the pointer, or halfway through.
    saved = [*work_dir.glob('iter_*.pth'), *work_dir.glob('epoch_*.pth')]
    saved.sort(key=lambda path: (path.stat().st_mtime, len(path.name), path.name), reverse=True)
    here = work_dir / named.name
    for path in filter(Path.is_file, dict.fromkeys([here if here.exists() else named, *saved])):
        if _is_whole(path):
            return path
        print_log(f'{path} is damaged, and is passed over.', 'current', logging.WARNING)
    if saved or pointer.exists() or any(work_dir.glob('best_*.pth')):
        raise InputError(
            f'{work_dir}: its checkpoints are damaged or gone, so there is none to resume; '
            'name one after --resume, or leave that out to start afresh'
        )
    return None


def _is_whole(path: Path) -> bool:
    """By the checksums that ``torch.save`` writes, and ``torch.load`` does not look at."""
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.testzip() is None
    except Exception:  # a damaged directory can raise anything
        return False


def plain(value: Any) -> Any:
    """The same data with NumPy's and mmengine's types replaced by Python's."""
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, list | tuple):
        return type(value)(map(plain, value))
    return value


class _DeferredRemoval(LocalBackend):
    """Notes what it is asked to remove."""

    def __init__(self) -> None:
        self.stale: list[Path] = []

    def remove(self, filepath: str | Path) -> None:
        self.stale.append(Path(filepath))

    def rmtree(self, dir_path: str | Path) -> None:
        """Checkpoints are files, so a folder is somebody else's."""


@HOOKS.register_module()
class SafeCheckpointHook(CheckpointHook):
    """``CheckpointHook``, deleting an old checkpoint after its successor is written, not before."""

    def before_train(self, runner: Runner) -> None:
        super().before_train(runner)
        self._removal = _DeferredRemoval()
        if isinstance(self.file_backend, LocalBackend):  # type: ignore[has-type]
            self.file_backend = self._removal

    def before_save_checkpoint(self, runner: Runner, checkpoint: dict[str, Any]) -> None:
        forget_log_history(checkpoint)
        for key in {'meta', 'message_hub', 'param_schedulers', 'optimizer'} & checkpoint.keys():
            checkpoint[key] = plain(checkpoint[key])

    def _save_checkpoint(self, runner: Runner) -> None:
        super()._save_checkpoint(runner)
        self._remove_stale()

    def _save_best_checkpoint(self, runner: Runner, metrics: dict[str, float]) -> None:
        super()._save_best_checkpoint(runner, metrics)
        self._remove_stale()

    def _remove_stale(self) -> None:
        while self._removal.stale:
            path = self._removal.stale.pop()
            # A run resumed into a new folder remembers the old folder's best checkpoint.
            if path.parent == Path(self.out_dir):
                path.unlink(missing_ok=True)
