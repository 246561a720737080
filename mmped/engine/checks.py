"""Pairings of model and data that are refused before training."""

import numpy as np
from mmdet.models import BatchSyncRandomResize
from mmengine.runner import Runner

from mmped.datasets.dataset import PedDataset, leaf_datasets
from mmped.errors import InputError


def check_training_data(runner: Runner) -> None:
    modules = list(runner.model.modules())
    resizes = any(isinstance(module, BatchSyncRandomResize) for module in modules)
    if resizes and 'LoadPedAnnotations' in str(runner.cfg.get('train_dataloader')):
        raise InputError(
            'BatchSyncRandomResize would leave visible and head boxes unscaled; '
            'resize in the pipeline, or load with LoadAnnotations'
        )

    leaves = leaf_datasets(runner.train_dataloader.dataset)
    records = [leaf.annotations for leaf in leaves if isinstance(leaf, PedDataset)]
    if records and all(record.ignore.all() for record in records):
        raise InputError(f'{records[0].source} holds nobody to learn from')
    frozen = any(getattr(module, 'freeze_base', False) for module in modules)
    if frozen and not (runner.cfg.get('load_from') or runner.cfg.get('resume')):
        raise InputError('model.freeze_base would freeze random weights; set load_from')
    predicted = max(getattr(module, 'num_classes', None) or 0 for module in modules)
    for record in records:
        if 0 < predicted < len(record.classes):
            raise InputError(
                f'{record.source} has {len(record.classes)} classes and the model {predicted}; '
                'set num_classes, or choose with reader=dict(classes=[...])'
            )
    for module in modules:
        part = getattr(module, 'part', None)
        learns = records and part in ('visible', 'head')
        if learns and all(np.isnan(getattr(record, str(part))).all() for record in records):
            raise InputError(
                f'{records[0].source} has no {part} boxes, which {type(module).__name__} learns'
            )
