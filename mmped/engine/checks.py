"""Pairings of model and data that are refused before training."""

import numpy as np
from mmdet.models import BatchSyncRandomResize
from mmengine.runner import Runner
from torch import nn

from mmped.annotations import Annotations
from mmped.datasets.dataset import PedDataset, leaf_datasets
from mmped.errors import InputError


def check_training_data(runner: Runner) -> None:
    modules = list(runner.model.modules())
    resizes = any(isinstance(module, BatchSyncRandomResize) for module in modules)
    loads_people = 'LoadPedAnnotations' in str(runner.cfg.get('train_dataloader'))
    if resizes and loads_people:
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
        _check_labels(module, records, loads_people)


def _check_labels(module: nn.Module, records: list[Annotations], loads_people: bool) -> None:
    """A module's ``part`` names the labels that it learns from, beyond full boxes."""
    part, name = getattr(module, 'part', None), type(module).__name__
    learns_boxes = records and part in ('visible', 'head')
    if learns_boxes and all(np.isnan(getattr(record, str(part))).all() for record in records):
        raise InputError(f'{records[0].source} has no {part} boxes, which {name} learns')
    if part != 'keypoints':
        return
    read = {record.source: record.keypoints for record in records if record.keypoints is not None}
    if not (read and loads_people):
        raise InputError(
            f'{name} learns key points; train on a PedDataset that has them, with '
            'reader=dict(keypoints=True), LoadPedAnnotations and PackPedInputs'
        )
    if not any(points.any() for points in read.values()):
        raise InputError(f'{min(read)} has no key points, which {name} learns')
