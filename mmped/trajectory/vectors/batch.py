"""Samples as the arrays of one batch, and a batch's outputs as forecasts."""

from collections.abc import Mapping, Sequence

import numpy as np

from mmped.trajectory.ragged import Floats, Ints
from mmped.trajectory.scene import Forecast
from mmped.trajectory.vectors.base import Sample


def _stacked(polylines: Sequence[Floats]) -> tuple[Floats, Ints]:
    sizes = np.array([each.shape[:2] for each in polylines], np.int64)
    batch = np.zeros((len(sizes), *sizes.max(0), polylines[0].shape[2]), np.float32)
    for scene, each in zip(batch, polylines, strict=True):
        scene[: len(each), : each.shape[1]] = each
    return batch, sizes


def model_inputs(samples: Sequence[Sample]) -> dict[str, np.ndarray]:
    """What the model reads, for B samples.

    ``tracks`` and ``lanes`` are (B, polylines, rows, 32), padded with zeros; their ``*_sizes`` are
    (B, 2), each scene's own polylines and rows; ``past`` is (B, H, 2).
    """
    tracks, track_sizes = _stacked([sample.tracks for sample in samples])
    lanes, lane_sizes = _stacked([sample.lanes for sample in samples])
    past = np.array([sample.past for sample in samples], np.float32)
    return dict(
        tracks=tracks, track_sizes=track_sizes, lanes=lanes, lane_sizes=lane_sizes, past=past
    )


def model_labels(samples: Sequence[Sample]) -> dict[str, np.ndarray]:
    """What the loss reads: ``future`` (B, T, 2) and ``lane_labels`` (B, T)."""
    return dict(
        future=np.array([sample.future for sample in samples], np.float32),
        lane_labels=np.array([sample.lane_labels() for sample in samples], np.int64),
    )


def forecasts_of(samples: Sequence[Sample], outputs: Mapping[str, Floats]) -> list[Forecast]:
    return [
        sample.forecast(**{name: output[row] for name, output in outputs.items()})
        for row, sample in enumerate(samples)
    ]
