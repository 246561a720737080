"""The one matcher: who counts, and which detection finds whom."""

from dataclasses import dataclass, replace

import numpy as np

from mmped.annotations.record import Annotations, Bools, Floats, Ints, from_corners, to_corners
from mmped.errors import InputError
from mmped.evaluation.assignment import NONE, match_in_turn
from mmped.evaluation.detections import Detections
from mmped.evaluation.overlaps import Pairs, overlapping
from mmped.evaluation.protocols import Protocol, Subset

TYPICAL_ASPECT_RATIO = 0.41


@dataclass(frozen=True)
class Matches:
    """The outcome for one subset. D detections are sorted by falling score."""

    matcher: 'Matcher'
    subset: Subset
    counted: Bools  # (N,)
    entered: Bools  # (D,) took part
    covered: Bools  # (D,) lies in an ignore region
    candidates: Pairs  # of a detection that took part and a person who counts
    person: Ints  # (D,) whom each detection claimed, or NONE

    @property
    def true_positive(self) -> Bools:
        return self.person != NONE

    @property
    def false_positive(self) -> Bools:
        return self.entered & ~self.covered & ~self.true_positive


class Matcher:
    """Prepares one class's boxes by a protocol's rules, and finds their overlaps once."""

    def __init__(self, annotations: Annotations, detections: Detections, protocol: Protocol):
        self.protocol = protocol
        if protocol.clip:
            annotations, detections = _clip(annotations, detections)
        detections = _rank(detections, protocol)
        boxes = _reshape(detections.boxes, protocol.aspect_ratio, protocol.height_scale)
        self.annotations = annotations
        self.detections = replace(detections, boxes=boxes)
        # Ignore regions keep their shape.
        self.people = _reshape(annotations.full, protocol.aspect_ratio)

        least = min(subset.overlap for subset in protocol.subsets.values())
        self._with_regions = self.overlaps(annotations.full, least)
        pairs = self.overlaps(self.people, least) if protocol.aspect_ratio else self._with_regions
        self._with_people = self._by_preference(pairs.take(pairs.iou >= least))

    def overlaps(self, labelled: Floats, least: float) -> Pairs:
        """Of the detections with the annotations, given as those boxes."""
        found, image = self.detections, self.annotations.image_index
        return overlapping(
            found.boxes, found.image_index, labelled, image, least, self.protocol.epsilon
        )

    def passes(self, overlap: Floats, subset: Subset) -> Bools:
        return overlap > subset.overlap if self.protocol.strict else overlap >= subset.overlap

    def match(self, subset: Subset) -> Matches:
        counted = self._counted(subset)
        entered = np.ones(len(self.detections), bool)
        if subset.height:
            low, high = subset.height
            heights = self.detections.boxes[:, 3]
            entered &= heights >= (low or 0) / subset.expand
            entered &= heights < (high or np.inf) * subset.expand

        pairs = self._with_regions
        covered = np.zeros(len(entered), bool)
        covered[pairs.a[~counted[pairs.b] & self.passes(pairs.share, subset)]] = True

        pairs = self._with_people
        pairs = pairs.take(entered[pairs.a] & counted[pairs.b] & self.passes(pairs.iou, subset))
        person = match_in_turn(pairs.a, pairs.b, len(entered), len(counted))
        return Matches(self, subset, counted, entered, covered, pairs, person)

    def _counted(self, subset: Subset) -> Bools:
        labels, protocol = self.annotations, self.protocol
        counted = ~labels.select(height=subset.height, visibility=subset.visibility).ignore
        x, y, width, height = labels.full.T
        if protocol.open_height and subset.height:
            counted &= height < (subset.height[1] or np.inf)
        if protocol.bounds:
            left, top, right, bottom = protocol.bounds
            counted &= (x >= left) & (y >= top) & (x + width <= right) & (y + height <= bottom)
        if subset.occluded is not None:
            occluded = labels.visibility < 1 if labels.occluded is None else labels.occluded
            counted &= occluded == subset.occluded
        if subset.typical_shape is not None:
            with np.errstate(invalid='ignore', divide='ignore'):
                deviation = np.abs(width / height - TYPICAL_ASPECT_RATIO)
            counted &= deviation < 0.1 if subset.typical_shape else deviation > 0.1
        return counted

    def _by_preference(self, pairs: Pairs) -> Pairs:
        """Sorted by detection, then by falling IoU."""
        # Most detections have one candidate, and need no more than the first sort.
        pairs = pairs.take(np.argsort(pairs.a))
        rows = np.flatnonzero(np.bincount(pairs.a)[pairs.a] > 1)
        rivals = pairs.take(rows)
        if self.protocol.ties == 'position':
            ties = tuple(self.people[rivals.b].T[::-1])
        else:
            ties = (rivals.b if self.protocol.ties == 'earlier' else -rivals.b,)
        order = np.arange(len(pairs.a))
        order[rows] = rows[np.lexsort((*ties, -rivals.iou, rivals.a))]
        return pairs.take(order)


def _rank(detections: Detections, protocol: Protocol) -> Detections:
    """By falling score, then image, then file order or position; each image's best only."""
    position = tuple(detections.boxes.T[::-1]) if protocol.ties == 'position' else ()
    order = np.lexsort((*position, detections.image_index, -detections.scores))
    counts = np.bincount(detections.image_index)
    if protocol.max_detections and counts.max(initial=0) > protocol.max_detections:
        by_image = np.argsort(detections.image_index[order], kind='stable')
        place = np.arange(len(order)) - np.repeat(np.cumsum(counts) - counts, counts)
        order = order[np.sort(by_image[place < protocol.max_detections])]
    return detections.take(order)


def _clip(annotations: Annotations, detections: Detections) -> tuple[Annotations, Detections]:
    sizes = detections.sizes(annotations)
    unknown = np.isnan(sizes.sum(axis=1))
    if unknown[detections.image_index].any():
        image = detections.image_index[unknown[detections.image_index].argmax()]
        raise InputError(
            f'{detections.source}: image {annotations.image_ids[image]!r}: this protocol clips '
            'boxes to the image, and neither file gives its size; name the folder with --images'
        )
    # Where nothing was detected, everybody is missed whatever the size.
    limits = np.nan_to_num(np.hstack([sizes - 1, sizes]), nan=np.inf)

    def clip(boxes: Floats, image: Ints) -> Floats:
        return from_corners(np.clip(to_corners(boxes), 0, limits.take(image, axis=0)))

    return (
        replace(annotations, full=clip(annotations.full, annotations.image_index)),
        replace(detections, boxes=clip(detections.boxes, detections.image_index)),
    )


def _reshape(boxes: Floats, aspect_ratio: float | None, height_scale: float = 1.0) -> Floats:
    """About the centre, in the order of operations of Caltech's code."""
    if aspect_ratio is None and height_scale == 1:
        return boxes
    x, y, width, height = boxes.T
    taller = (height_scale - 1) * height
    y, height = y - taller / 2, height + taller
    wider = height * aspect_ratio - width if aspect_ratio else 0
    return np.column_stack([x - wider / 2, y, width + wider, height])
