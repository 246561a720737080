"""CrowdHuman's Jaccard index: how well the set of detections equals the set of people."""

import numpy as np

from mmped.annotations.record import Bools, Floats
from mmped.evaluation.assignment import match_heaviest
from mmped.evaluation.matching import Matches
from mmped.evaluation.overlaps import overlapping

SCORE_THRESHOLDS = tuple(0.1 * step for step in range(10))
IOU_STEPS = 1 << 36  # the matching weighs overlaps in whole numbers


def jaccard_indices(matches: Matches) -> Floats:
    """The mean over images at each score threshold; NaN where no image has anything to count."""
    matcher = matches.matcher
    found, labels = matcher.detections, matcher.annotations
    pairs = matches.candidates
    weights = (pairs.iou * IOU_STEPS).astype(np.int64)
    # One key sorts by person, and then by falling weight.
    order = np.argsort(pairs.b * (2 * IOU_STEPS) - weights)
    edges = np.stack([pairs.b, pairs.a, weights]).take(order, axis=1)

    # Whoever lies in an ignore region is counted only when matched.
    in_region = _people_in_regions(matches)
    plain_people = np.bincount(labels.image_index[matches.counted & ~in_region], None, len(labels))
    plain_detection = matches.entered & ~matches.covered

    indices = np.full(len(SCORE_THRESHOLDS), np.nan)
    for step, threshold in enumerate(SCORE_THRESHOLDS):
        kept = int(np.count_nonzero(found.scores > threshold))
        edges = edges.compress(edges[1] < kept, axis=1)
        chosen = match_heaviest(edges[0], edges[1], edges[2], labels.image_index, kept)
        person, detection, _ = edges.take(chosen, axis=1)
        image = labels.image_index[person]

        matched = np.bincount(image, None, len(labels))
        people = plain_people + np.bincount(image[in_region[person]], None, len(labels))
        detections = np.bincount(found.image_index[:kept], plain_detection[:kept], len(labels))
        detections += np.bincount(image[matches.covered[detection]], None, len(labels))
        union = people + detections - matched
        if union.any():
            occupied = union > 0
            ratios = matched[occupied] / (union[occupied] + matcher.protocol.epsilon)
            indices[step] = ratios.mean()
    return indices


def _people_in_regions(matches: Matches) -> Bools:
    matcher, counted = matches.matcher, matches.counted
    labels = matcher.annotations
    pairs = overlapping(
        matcher.people[counted],
        labels.image_index[counted],
        labels.full[~counted],
        labels.image_index[~counted],
        matches.subset.overlap,
        matcher.protocol.epsilon,
    )
    inside = np.zeros(len(counted), bool)
    inside[np.flatnonzero(counted)[pairs.a[matcher.passes(pairs.share, matches.subset)]]] = True
    return inside
