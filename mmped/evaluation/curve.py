"""The one curve, and the figures that sum it up."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mmped.annotations.record import Bools, Floats, Ints
from mmped.evaluation.matching import Matches
from mmped.evaluation.protocols import Protocol


@dataclass(frozen=True)
class Curve:
    """True and false positives by falling score."""

    protocol: Protocol
    scores: Floats
    hit: Bools  # a true positive, else a false one
    image_index: Ints
    people_per_image: Ints

    @classmethod
    def of(cls, matches: Matches) -> 'Curve':
        return cls.of_outcomes(
            matches, matches.true_positive, matches.false_positive, matches.counted
        )

    @classmethod
    def of_outcomes(cls, matches: Matches, hit: Bools, false: Bools, counted: Bools) -> 'Curve':
        """The curve that the same detections would have with those outcomes."""
        found, labels = matches.matcher.detections, matches.matcher.annotations
        rows = np.flatnonzero(hit | false)
        people = np.bincount(labels.image_index[counted], minlength=len(labels))
        return cls(
            matches.matcher.protocol, found.scores[rows], hit[rows], found.image_index[rows], people
        )

    @property
    def people(self) -> int:
        return int(self.people_per_image.sum())

    @cached_property
    def points(self) -> Ints:
        """The detections that add a point: all, or the last of each run of equal scores."""
        if self.protocol.ties == 'position':
            return np.flatnonzero(np.diff(self.scores, append=-np.inf))
        return np.arange(len(self.scores))

    @cached_property
    def true_positives(self) -> Ints:
        return np.cumsum(self.hit, dtype=np.int64)[self.points]

    @property
    def recall(self) -> Floats:
        return self.true_positives / max(self.people, 1)

    @property
    def precision(self) -> Floats:
        return self.true_positives / (self.points + 1)

    @property
    def fppi(self) -> Floats:
        return (self.points + 1 - self.true_positives) / len(self.people_per_image)

    def miss_rates(self, references: Sequence[float] | None = None) -> Floats:
        """At each reference FPPI, by default the protocol's."""
        sampled = sample_points(self.fppi, references or self.protocol.fppi, self.protocol)
        return 1 - np.append(self.recall, 0)[sampled]

    def log_average_miss_rate(self, references: Sequence[float] | None = None) -> float | None:
        """MR⁻², or None where nobody counts."""
        return geometric_mean(self.miss_rates(references)) if self.people else None

    def average_precision(self) -> float | None:
        if not self.people:
            return None
        recall, precision = self.recall, self.precision
        if self.protocol.ap == 'trapezoid':
            return float(np.sum(np.diff(recall) * (precision[1:] + precision[:-1]) / 2))
        envelope = np.maximum.accumulate(precision[::-1])[::-1]
        return float(np.sum(np.diff(self.true_positives, prepend=0) * envelope) / self.people)


def sample_points(fppi: Floats, references: Sequence[float], protocol: Protocol) -> Ints:
    """The point that stands for each reference, or -1 where there is none."""
    if protocol.sample == 'last_below':
        return np.searchsorted(fppi, references, 'right') - 1
    return np.minimum(np.searchsorted(fppi, references, 'left'), len(fppi) - 1)


def geometric_mean(values: Floats) -> float:
    return float(np.exp(np.log(values).mean())) if values.all() else 0.0
