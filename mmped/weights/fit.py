"""Tells whether a set of weights is the one that a model expects."""

from collections.abc import Mapping
from typing import NamedTuple

from torch import Tensor

# Released checkpoints have or lack these, and no prediction depends on them.
INCIDENTAL = ('num_batches_tracked', 'data_preprocessor.mean', 'data_preprocessor.std')


class Misfit(NamedTuple):
    missing: list[str]
    left_over: list[str]
    wrong_shape: list[str]

    def describe(self, most: int | None = None) -> str:
        """One line that lists up to ``most`` names of each kind; empty if the weights fit."""
        parts = []
        for kind, names in self._asdict().items():
            if names:
                listed = ', '.join(names[:most]) + (', …' if names[:most] != names else '')
                parts.append(f'{len(names)} {kind.replace("_", " ")} ({listed})')
        return '; '.join(parts)


def misfit(expected: Mapping[str, Tensor], given: Mapping[str, Tensor]) -> Misfit:
    wanted = [name for name in expected if not name.endswith(INCIDENTAL)]
    return Misfit(
        missing=[name for name in wanted if name not in given],
        left_over=[n for n in given if n not in expected and not n.endswith(INCIDENTAL)],
        wrong_shape=[n for n in wanted if n in given and given[n].shape != expected[n].shape],
    )
