"""Scenes for MMEngine's loaders."""

from collections.abc import Sequence
from typing import Any

import torch
from mmdet.registry import DATASETS
from mmengine.registry import FUNCTIONS

from mmped.errors import InputError
from mmped.trajectory.augmentation import Augmentation
from mmped.trajectory.cache import SceneCache
from mmped.trajectory.readers import build_source
from mmped.trajectory.vectors import Sample, build_vectoriser, model_inputs, model_labels


@DATASETS.register_module()
class SceneDataset(torch.utils.data.Dataset):
    """A sample for each target. Its loader takes ``collate_fn=dict(type='collate_scenes')``.

    Args:
        source: ``format``, and the fields of that reader.
        vectoriser: ``layout``, and the fields of that vectoriser.
        augmentation: the fields of :class:`Augmentation`.
        test_mode: for scoring and predicting: the future may be unknown.
    """

    def __init__(
        self,
        source: dict[str, Any],
        vectoriser: dict[str, Any],
        augmentation: dict[str, Any] | None = None,
        test_mode: bool = False,
    ) -> None:
        self.vectoriser = build_vectoriser(vectoriser)
        self.augmentation = Augmentation(**augmentation or {})
        self.test_mode = test_mode
        self.metainfo: dict[str, Any] = {}
        reader = build_source(source)
        self.targets = SceneCache(reader)
        if not self.targets:
            raise InputError(f'{reader} holds no target')

    def __len__(self) -> int:
        return len(self.targets)

    def __getitem__(self, index: int) -> tuple[Sample, bool]:
        scene, target = self.targets[index]
        sample = self.augmentation(scene, target, self.vectoriser)
        if sample.future is None and not self.test_mode:
            raise InputError(
                f'{sample.scene_id}: agent {sample.agent_id} lacks the '
                f'{self.vectoriser.future_steps} future steps that training needs'
            )
        return sample, self.test_mode


@FUNCTIONS.register_module()
def collate_scenes(items: Sequence[tuple[Sample, bool]]) -> dict[str, Any]:
    samples, test_mode = [sample for sample, _ in items], items[0][1]
    arrays = model_inputs(samples) | ({} if test_mode else model_labels(samples))
    inputs = {name: torch.from_numpy(array) for name, array in arrays.items()}
    names = [f'agent {sample.agent_id} of {sample.scene_id}' for sample in samples]
    return dict(inputs=inputs, data_samples=samples if test_mode else names)
