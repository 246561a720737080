"""Annotations and detections in, a benchmark's figures out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mmped.annotations.record import Annotations, Floats
from mmped.errors import InputError
from mmped.evaluation.box_format import check_box_format
from mmped.evaluation.curve import Curve
from mmped.evaluation.detections import Detections, stack_boxes, stack_values
from mmped.evaluation.jaccard import SCORE_THRESHOLDS, jaccard_indices
from mmped.evaluation.matching import Matcher, Matches
from mmped.evaluation.protocols import FIGURES, WIDE_FPPI, Protocol, ProtocolLike, get_protocol


class ClassScores:
    """One class in one subset. Figures are fractions, or None where undefined."""

    def __init__(self, matches: Matches) -> None:
        self.matches = matches
        self.curve = Curve.of(matches)
        self.mr = self.curve.log_average_miss_rate()

    @cached_property
    def ap(self) -> float | None:
        return self.curve.average_precision()

    @cached_property
    def ji_per_threshold(self) -> Floats:
        if self.curve.people or self.curve.protocol.ji_of_nobody:
            return jaccard_indices(self.matches)
        return np.full(len(SCORE_THRESHOLDS), np.nan)

    @property
    def ji(self) -> float | None:
        indices = self.ji_per_threshold
        return None if np.isnan(indices).all() else float(np.nanmax(indices))

    def as_dict(self) -> dict[str, Any]:
        curve, matches = self.curve, self.matches
        best = None if self.ji is None else int(np.nanargmax(self.ji_per_threshold))
        return {
            **{figure: getattr(self, figure) for figure in FIGURES},
            'mr_minus4': curve.log_average_miss_rate(WIDE_FPPI),
            'miss_rates': curve.miss_rates().tolist() if curve.people else None,
            'ji_threshold': None if best is None else round(SCORE_THRESHOLDS[best], 1),
            'n_gt': curve.people,
            'tp': int(curve.hit.sum()),
            'fp': int((~curve.hit).sum()),
            'ignored_dt': int(matches.entered.sum()) - len(curve.hit),
        }


class Scores:
    """One subset. Each figure is the mean over the classes for which it is defined."""

    def __init__(self, classes: dict[str, ClassScores]) -> None:
        self.classes = classes
        self.people = sum(scores.curve.people for scores in classes.values())
        self.mr = mean_of_defined(scores.mr for scores in classes.values())

    @property
    def ap(self) -> float | None:
        return mean_of_defined(scores.ap for scores in self.classes.values())

    @property
    def ji(self) -> float | None:
        return mean_of_defined(scores.ji for scores in self.classes.values())

    def as_dict(self) -> dict[str, Any]:
        classes = {name: scores.as_dict() for name, scores in self.classes.items()}
        if len(classes) == 1:
            return classes.popitem()[1]
        return {
            'mr': self.mr,
            'ap': self.ap,
            'ji': self.ji,
            'n_gt': self.people,
            'classes': classes,
        }


@dataclass(frozen=True)
class Evaluation:
    """One detector under one protocol. `evaluation['Reasonable'].mr` is a subset's MR⁻²."""

    protocol: Protocol
    annotations: Annotations
    detections: Detections
    subsets: dict[str, Scores]

    def __getitem__(self, subset: str) -> Scores:
        return self.subsets[subset]

    @property
    def headline(self) -> Scores:
        return self.subsets[self.protocol.headline]


def evaluate(
    annotations: Annotations, detections: Detections, protocol: ProtocolLike = 'generic'
) -> Evaluation:
    """Score every subset of the protocol. Each class is matched on its own."""
    protocol = get_protocol(protocol, annotations.format)
    detections.check(annotations)
    matchers = {}
    for label, name in enumerate(annotations.classes):
        own_boxes, own_detections = annotations, detections
        if annotations.labels.any() or detections.labels.any() or label:
            own_boxes = annotations.take_boxes(annotations.labels == label)
            own_detections = detections.take(detections.labels == label)
        matchers[name] = Matcher(own_boxes, own_detections, protocol)
    # Some subsets go by several names.
    scores = {
        subset: Scores({name: ClassScores(each.match(subset)) for name, each in matchers.items()})
        for subset in set(protocol.subsets.values())
    }
    subsets = {name: scores[subset] for name, subset in protocol.subsets.items()}
    return Evaluation(protocol, annotations, detections, subsets)


def evaluate_arrays(
    people: Sequence[ArrayLike],
    boxes: Sequence[ArrayLike],
    scores: Sequence[ArrayLike],
    protocol: ProtocolLike = 'generic',
    *,
    ignore: Sequence[ArrayLike] | None = None,
    visibility: Sequence[ArrayLike] | None = None,
    image_sizes: ArrayLike = np.nan,
) -> Evaluation:
    """Score lists that hold one array an image. Boxes are (x, y, w, h).

    `ignore` and `visibility` have a value for each of `people`. `image_sizes` is one width and
    height, or one for each image; only protocols that clip need it.
    """
    if len(people) != len(boxes):
        raise InputError(f'people are given for {len(people)} images, detections for {len(boxes)}')
    image_index, full = stack_boxes(people, 'people')
    counts = np.bincount(image_index, minlength=len(people))
    given = {'ignore': ignore, 'visibility': visibility}
    columns: dict[str, Any] = {
        name: stack_values(values, counts, name)
        for name, values in given.items()
        if values is not None
    }
    ids = range(len(people))
    annotations = Annotations.build(
        'people', ids, [''] * len(ids), image_index, full, image_sizes=image_sizes, **columns
    )
    detections = Detections.per_image(boxes, scores)
    check_box_format(annotations, detections)
    return evaluate(annotations, detections, protocol)


def mean_of_defined(figures: Iterable[float | None]) -> float | None:
    defined = [figure for figure in figures if figure is not None]
    return sum(defined) / len(defined) if defined else None
