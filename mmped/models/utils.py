"""Small tools that several kinds of head use."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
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
