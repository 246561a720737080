"""Lists of unequal length, kept as one array and a count for each list."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]


def starts(counts: Ints) -> Ints:
    """Where each list begins."""
    return np.cumsum(counts) - counts


def owners(counts: Ints) -> Ints:
    """The list that each item is in."""
    return np.repeat(np.arange(len(counts)), counts)


def ranks(counts: Ints) -> Ints:
    """Each item's place in its own list."""
    return np.arange(counts.sum()) - np.repeat(starts(counts), counts)


def spans(first: Ints, counts: Ints) -> Ints:
    """The indices of several runs, joined."""
    return np.repeat(first, counts) + ranks(counts)


def latest(seen: Bools, length: int) -> tuple[Ints, Bools]:
    """The columns of each row's last ``length`` true entries, and which of them exist.

    A row with fewer begins with repeats of its first.
    """
    order = np.argsort(seen, axis=1, kind='stable')
    first = seen.shape[1] - seen.sum(1, keepdims=True)
    wanted = np.arange(seen.shape[1] - length, seen.shape[1])
    return np.take_along_axis(order, np.maximum(wanted, first), 1), wanted >= first
