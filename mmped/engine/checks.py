"""Pairings of model and data that are refused before training."""

from mmdet.models import BatchSyncRandomResize
from mmengine.runner import Runner

from mmped.errors import InputError


def check_training_data(runner: Runner) -> None:
    parts = list(runner.model.modules())
    resizes = any(isinstance(part, BatchSyncRandomResize) for part in parts)
    if resizes and 'LoadPedAnnotations' in str(runner.cfg.get('train_dataloader')):
        raise InputError(
            'BatchSyncRandomResize would leave visible and head boxes unscaled; '
            'resize in the pipeline, or load with LoadAnnotations'
        )

    meta = getattr(runner.train_dataloader.dataset, 'metainfo', {})
    predicted = max((getattr(part, 'num_classes', None) or 0 for part in parts), default=0)
    if 'annotations' in meta and 0 < predicted < len(meta['classes']):
        raise InputError(
            f'{meta["annotations"]["path"]} has {len(meta["classes"])} classes and the model '
            f'{predicted}; set num_classes, or choose with reader=dict(classes=[...])'
        )
