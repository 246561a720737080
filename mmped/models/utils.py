"""Small tools that several kinds of head use."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from mmengine.structures import InstanceData
from torch import Tensor, nn


def full_precision(like: Tensor) -> torch.autocast:
    """Turns mixed precision off, for boxes and scores."""
    return torch.autocast(like.device.type, enabled=False)


@contextmanager
def recording(module: nn.Module) -> Iterator[list[tuple[Tensor, Any]]]:
    """Yields a list that gains the module's input and output at each call.

    It lets a subclass see inside a stock head's forward pass without rewriting it.
    """
    calls: list[tuple[Tensor, Any]] = []
    with module.register_forward_hook(lambda _, given, result: calls.append((given[0], result))):
        yield calls


def masked_mean(terms: Tensor, counted: Tensor) -> Tensor:
    """The mean of the terms where ``counted``. Of none it is 0, and still in the graph."""
    return (terms * counted).sum() / counted.expand_as(terms).sum().clamp(min=1)


def scale_back(found: InstanceData, scale_factor: Sequence[float]) -> None:
    """Take every kind of box, and any key points, from the input's pixels to the original's."""
    for name, values in list(found.items()):
        if name.endswith('bboxes'):
            found[name] = values / values.new_tensor(scale_factor).repeat(2)
        elif name == 'keypoints':
            found[name] = values / values.new_tensor([*scale_factor, 1])
