"""What goes into a detector, and what comes out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

Pixels = NDArray[np.uint8]  # (H, W, 3) RGB
BOX_FIELDS = ('boxes', 'visible_boxes', 'head_boxes')


@dataclass(frozen=True)
class Frame:
    """A picture, by itself or from a video."""

    pixels: Pixels
    name: str = ''  # as in 'street.jpg' or 'street.mp4#12'
    path: Path | None = None
    number: int = 0  # from 1 in a video
    fps: float = 0.0


@dataclass(frozen=True)
class People:
    """N detections as columns. Boxes are ``x1, y1, x2, y2`` in pixels of the upright picture."""

    boxes: NDArray[np.float32]  # (N, 4)
    scores: NDArray[np.float32]  # (N,)
    labels: NDArray[np.int64]  # (N,) 0, unless the model has several classes
    visible_boxes: NDArray[np.float32] | None = None  # if the model predicts them
    head_boxes: NDArray[np.float32] | None = None
    name: str = ''  # of the picture

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, rows: ArrayLike) -> 'People':
        return replace(self, **{name: column[rows] for name, column in self.columns().items()})

    def columns(self) -> dict[str, Any]:
        present = {name: getattr(self, name) for name in (*BOX_FIELDS, 'scores', 'labels')}
        return {name: column for name, column in present.items() if column is not None}

    def above(self, score: float) -> 'People':
        """Those with at least that score, best first."""
        order = np.argsort(-self.scores, kind='stable')
        return self[order[self.scores[order] >= score]]

    def moved(self, scale: ArrayLike = (1, 1), shift: ArrayLike = (0, 0)) -> 'People':
        """With every box scaled, then shifted, in x and y."""
        scale, shift = np.tile(np.array([scale, shift], np.float32), 2)
        columns = self.columns()
        moved = {name: columns[name] * scale + shift for name in BOX_FIELDS if name in columns}
        return replace(self, **moved)

    @classmethod
    def join(cls, groups: Sequence['People']) -> 'People':
        names = groups[0].columns()
        joined: dict[str, Any] = {
            name: np.concatenate([getattr(group, name) for group in groups]) for name in names
        }
        return cls(**joined)


class Model(Protocol):
    """A detector with its preprocessing, on PyTorch or ONNX Runtime."""

    confident_score: float  # from which a detection is worth drawing or following
    on_cpu: bool

    def __call__(self, frames: Sequence[Frame]) -> list[People]:
        """Run a batch of one size. A video's frames must come in order."""
