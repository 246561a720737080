"""What a detector's miss rate is made of, in the manner of TIDE (Bolya et al., 2020).

Errors are counted where the curve passes the protocol's last reference, one false positive an
image. A kind's gain is the MR⁻² that fixing it, and nothing else, would win.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mmped.annotations.record import Annotations, Bools, Floats, Ints
from mmped.evaluation.assignment import NONE, best_of_each
from mmped.evaluation.curve import Curve, sample_points
from mmped.evaluation.matching import Matches
from mmped.evaluation.overlaps import Pairs, overlapping
from mmped.evaluation.scoring import ClassScores

TOUCHING = 0.1  # IoU; below it, two boxes have nothing to do with each other
STRADDLING = 0.2  # IoU with the second of two people
OCCLUDED = 0.9  # visibility; as in Wang et al. (2018), with TOUCHING for a crowd
HEIGHTS = (0, 50, 75, 100, 200, np.inf)

FALSE_POSITIVES = 'false positives'
BY_HEIGHT = 'misses by height'
BY_OCCLUSION = 'misses by occlusion'


@dataclass(frozen=True)
class Errors:
    """One kind of error, with its cases from the worst down."""

    group: str
    kind: str
    gain: float
    image_index: Ints
    boxes: Floats
    scores: Floats | None  # of false positives

    def __len__(self) -> int:
        return len(self.boxes)


def break_down(scores: ClassScores) -> list[Errors]:
    """Every kind of error of one class in one subset; none where nobody counts."""
    if scores.mr is None:
        return []
    matches, curve = scores.matches, scores.curve
    last = sample_points(curve.fppi, [max(curve.protocol.fppi)], curve.protocol)[0]
    on_curve = np.flatnonzero(matches.true_positive | matches.false_positive)
    reported = np.zeros(len(matches.person), bool)
    reported[on_curve[: curve.points[last] + 1 if last >= 0 else 0]] = True
    return [
        *_false_positives(matches, reported, scores.mr),
        *_misses(matches, reported, scores.mr),
    ]


def _false_positives(matches: Matches, reported: Bools, mr: float) -> list[Errors]:
    matcher, false = matches.matcher, matches.false_positive
    found = matcher.detections
    pairs = matcher.overlaps(matcher.people, TOUCHING)
    pairs = pairs.take(false[pairs.a] & matches.counted[pairs.b] & (pairs.iou >= TOUCHING))
    nearest, best, second = _two_nearest(pairs, len(found))

    duplicate = matcher.passes(best, matches.subset)
    between = ~duplicate & (second >= np.maximum(STRADDLING, best / 2))
    kinds = {
        'duplicate': duplicate,
        'badly localised': (nearest != NONE) & ~duplicate & ~between,
        'between two people': between,
        'background': false & (nearest == NONE),
    }
    errors = []
    for kind, cases in kinds.items():
        # Moved onto its nearest person, a box finds them unless a better one already has.
        person = np.where(cases, nearest, matches.person)
        claims = np.flatnonzero(person != NONE)
        hit = np.zeros(len(found), bool)
        hit[claims[np.unique(person[claims], return_index=True)[1]]] = True
        gain = mr - _miss_rate(matches, hit, false & ~cases, matches.counted)
        shown = found.take(cases & reported)
        errors.append(
            Errors(FALSE_POSITIVES, kind, gain, shown.image_index, shown.boxes, shown.scores)
        )
    return errors


def _two_nearest(pairs: Pairs, detections: int) -> tuple[Ints, Floats, Floats]:
    """Each detection's nearest person, and its IoU with them and with the next."""
    first = best_of_each(pairs.a, pairs.iou)
    nearest, best, second = np.full(detections, NONE), np.zeros(detections), np.zeros(detections)
    nearest[pairs.a[first]], best[pairs.a[first]] = pairs.b[first], pairs.iou[first]
    np.maximum.at(second, np.delete(pairs.a, first), np.delete(pairs.iou, first))
    return nearest, best, second


def _misses(matches: Matches, reported: Bools, mr: float) -> list[Errors]:
    labels = matches.matcher.annotations
    missed = matches.counted.copy()
    missed[matches.person[matches.true_positive & reported]] = False
    height = labels.full[:, 3]

    hidden, crowded = _occlusion(labels)
    kinds = {
        **{
            (BY_HEIGHT, _height_name(low, high)): (height >= low) & (height < high)
            for low, high in pairwise(HEIGHTS)
        },
        (BY_OCCLUSION, 'in plain view'): ~hidden,
        (BY_OCCLUSION, 'behind people'): hidden & crowded,
        (BY_OCCLUSION, 'behind objects'): hidden & ~crowded,
    }
    errors = []
    for (group, kind), people in kinds.items():
        cases = missed & people
        # As in TIDE, a miss is fixed by no longer asking for that person.
        hit = matches.true_positive & ~cases[matches.person]
        gain = mr - _miss_rate(matches, hit, matches.false_positive, matches.counted & ~cases)
        rows = np.flatnonzero(cases)
        seen = height[rows] * np.nan_to_num(labels.visibility[rows], nan=1)
        rows = rows[np.argsort(-seen, kind='stable')]
        errors.append(Errors(group, kind, gain, labels.image_index[rows], labels.full[rows], None))
    return errors


def _occlusion(labels: Annotations) -> tuple[Bools, Bools]:
    """Who is partly hidden, and who overlaps another person, in the subset or not."""
    pairs = overlapping(labels.full, labels.image_index, labels.full, labels.image_index, TOUCHING)
    pairs = pairs.take((pairs.a != pairs.b) & (pairs.iou >= TOUCHING) & ~labels.ignore[pairs.b])
    crowded, behind = np.zeros((2, len(labels.full)), bool)
    crowded[pairs.a] = True
    # Without labelled visibility, whoever stands lower in the image is taken to be in front.
    feet = labels.full[:, 1] + labels.full[:, 3]
    behind[pairs.a[feet[pairs.a] <= feet[pairs.b]]] = True
    return np.where(np.isnan(labels.visibility), behind, labels.visibility < OCCLUDED), crowded


def _height_name(low: float, high: float) -> str:
    return f'{low}+ px' if high == np.inf else f'{low}-{high} px'


def _miss_rate(matches: Matches, hit: Bools, false: Bools, counted: Bools) -> float:
    return Curve.of_outcomes(matches, hit, false, counted).log_average_miss_rate() or 0.0
