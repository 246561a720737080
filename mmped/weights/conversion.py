"""Turns another project's checkpoint into ours, by a table of name rules."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from mmdet.registry import MODELS
from mmengine import Config, DefaultScope
from mmengine.runner import CheckpointLoader
from torch import Tensor

from mmped.errors import InputError
from mmped.files import replacing
from mmped.weights.fit import misfit
from mmped.weights.loading import weights_in
from mmped.zoo import find_config


@dataclass(frozen=True)
class Converter:
    """How one project names its tensors.

    Attributes:
        config: the config of the released model, which states its input conventions.
        key: where the source checkpoint keeps its tensors.
        rules: ``(pattern, replacement)``. The first pattern that matches the start of a name
            rewrites that start; ``None`` drops a tensor that the source never uses. Other names
            stay as they are.
    """

    config: str
    key: str
    rules: Sequence[tuple[str, str | None]]

    def rename(self, name: str) -> str | None:
        for pattern, replacement in self.rules:
            if match := re.match(pattern, name):
                return replacement and match.expand(replacement) + name[match.end() :]
        return name

    def convert(self, weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """The tensors under our names. Override it where more than names must change."""
        return {ours: weights[name] for name in weights if (ours := self.rename(name))}

    def read(self, source: str | Path) -> dict[str, Tensor]:
        """The tensors of a file, a URL or a model on the hub, under their own names."""
        weights = weights_in(CheckpointLoader.load_checkpoint(str(source), 'cpu'), self.key)
        return {name: value for name, value in weights.items() if isinstance(value, Tensor)}

    def load(self, filename: str, map_location: Any = None) -> dict[str, Tensor]:
        """A checkpoint loader for ``KIND:SOURCE``, which converts as it reads."""
        return self.convert(self.read(filename.partition(':')[2]))


def convert_checkpoint(
    converter: Converter, source: str | Path, target: str | Path, config: str | Path | None = None
) -> list[str]:
    """Write ``target`` if the result fits the config's model. Returns the names dropped."""
    if Path(target).exists():
        raise InputError(f'{target} exists; remove it or name another file')
    path = find_config(config or converter.config)
    cfg = Config.fromfile(path)
    theirs = converter.read(source)
    ours = converter.convert(theirs)
    with DefaultScope.overwrite_default_scope('mmdet'):
        expected = MODELS.build(cfg.model).state_dict()
    if problems := misfit(expected, ours).describe():
        raise InputError(f'{source} does not fit {path.name}: {problems}')

    meta = dict(cfg=cfg.pretty_text, dataset_meta=dict(classes=('person',)))
    with replacing(target) as partial:
        torch.save(dict(meta=meta, state_dict=ours), partial)
    return [name for name in theirs if converter.rename(name) is None]
