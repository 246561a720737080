"""How much MR⁻² owes to the luck of the test images."""

from typing import NamedTuple

import numpy as np

from mmped.annotations.record import Floats
from mmped.errors import InputError
from mmped.evaluation.curve import Curve, geometric_mean, sample_points
from mmped.evaluation.scoring import Scores, mean_of_defined

MAX_RESAMPLES = 100_000


class Interval(NamedTuple):
    low: float
    high: float


class Comparison(NamedTuple):
    difference: float  # of MR⁻², negative where the first detector is better
    interval: Interval
    p_value: float  # two-sided


def confidence_interval(
    scores: Scores, resamples: int = 1000, level: float = 0.95, seed: int = 0
) -> Interval | None:
    """The percentile bootstrap interval of one subset's MR⁻²; None where nobody counts."""
    return _percentiles(resample(scores, resamples, seed), level)


def compare(
    first: Scores, second: Scores, resamples: int = 1000, level: float = 0.95, seed: int = 0
) -> Comparison | None:
    """A paired bootstrap test: both detectors are scored on the same resampled images."""
    pairs = zip(first.classes.values(), second.classes.values(), strict=True)
    if not all(
        np.array_equal(a.curve.people_per_image, b.curve.people_per_image) for a, b in pairs
    ):
        raise InputError('a paired test needs both detectors scored on the same people and images')
    differences = resample(first, resamples, seed) - resample(second, resamples, seed)
    interval = _percentiles(differences, level)
    if interval is None or first.mr is None or second.mr is None:
        return None
    differences = differences[~np.isnan(differences)]
    rarer_sign = min(np.sum(differences <= 0), np.sum(differences >= 0))
    p_value = min(1.0, 2 * (int(rarer_sign) + 1) / (len(differences) + 1))
    return Comparison(first.mr - second.mr, interval, p_value)


def resample(scores: Scores, resamples: int, seed: int) -> Floats:
    """MR⁻² on each draw of as many images with replacement; NaN where it has nobody."""
    if not 1 <= resamples <= MAX_RESAMPLES:
        raise InputError(f'resamples must be from 1 to {MAX_RESAMPLES:,}, not {resamples}')
    curves = [WeightedCurve(own.curve) for own in scores.classes.values()]
    images = len(curves[0].people_per_image)
    random = np.random.default_rng(seed)
    figures = []
    for _ in range(resamples):
        copies = np.bincount(random.integers(images, size=images), minlength=images)
        figures.append(mean_of_defined(curve.miss_rate(copies) for curve in curves))
    return np.array(figures, float)


class WeightedCurve:
    """A curve on which each image counts some number of times. Matching is never redone."""

    def __init__(self, curve: Curve) -> None:
        self.protocol, self.people_per_image = curve.protocol, curve.people_per_image
        self.hit_images = curve.image_index[curve.hit]
        self.false_images = curve.image_index[~curve.hit]
        # How many of each there are up to each point.
        self.hits = curve.true_positives
        self.falses = curve.points + 1 - self.hits

    def miss_rate(self, copies: np.ndarray) -> float | None:
        people = int(self.people_per_image @ copies)
        if not people:
            return None
        # Points far past the last reference cannot be sampled, and are most of the curve.
        last = max(self.protocol.fppi)
        near = int(np.searchsorted(self.falses, 2 * last * len(copies) + 100)) + 1
        fppi = self._fppi(copies, near)
        if not (fppi[-1:] > last).any():
            fppi = self._fppi(copies, len(self.falses))
        sampled = sample_points(fppi, self.protocol.fppi, self.protocol)
        hits = np.append(self.hits[: len(fppi)], 0)[sampled]
        found = _running_sum(copies[self.hit_images[: hits.max()]])[hits]
        return geometric_mean(1 - found / people)

    def _fppi(self, copies: np.ndarray, points: int) -> Floats:
        falses = self.falses[:points]
        counts = copies[self.false_images[: falses.max(initial=0)]]
        return _running_sum(counts)[falses] / len(copies)


def _running_sum(values: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(values)])


def _percentiles(figures: Floats, level: float) -> Interval | None:
    if np.isnan(figures).all():
        return None
    return Interval(*np.nanquantile(figures, [(1 - level) / 2, (1 + level) / 2]).tolist())
