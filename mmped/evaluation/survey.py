"""What a dataset holds, and what is wrong with it."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from mmped.annotations.images import image_size, read_image
from mmped.annotations.record import BOX_KINDS, Annotations, Floats, to_corners
from mmped.errors import InputError
from mmped.evaluation.overlaps import Pairs, overlapping

CROWDING = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)  # IoU


def neighbours(annotations: Annotations, least: float) -> Pairs:
    """Each pair of boxes with at least that IoU, once."""
    boxes, image = annotations.full, annotations.image_index
    pairs = overlapping(boxes, image, boxes, image, least)
    return pairs.take((pairs.a < pairs.b) & (pairs.iou >= least))


def pairs_per_image(people: Annotations) -> dict[float, float]:
    """How many pairs an image overlap by more than each IoU, as CrowdHuman's paper counts them."""
    iou = neighbours(people, CROWDING[0]).iou
    return {least: float(np.sum(iou > least)) / len(people) for least in CROWDING}


def summarise(annotations: Annotations) -> dict[str, str]:
    people = annotations.take_boxes(~annotations.ignore)
    counts = np.diff(people.offsets)
    kinds = [kind for kind in BOX_KINDS if np.isfinite(getattr(people, kind)).any()]
    return {
        'Images': f'{len(people)}, {np.sum(counts == 0)} with nobody',
        'Classes': ', '.join(people.classes),
        'People': f'{counts.sum()}, {counts.mean():.1f} an image, at most {counts.max()}',
        'Ignore regions': str(annotations.ignore.sum()),
        'Boxes': ', '.join(kinds) or '-',
        'Height': _quantiles(people.full[:, 3], '.0f'),
        'Visibility': _quantiles(people.visibility, '.2f'),
        'Crowding': f'{pairs_per_image(people)[0.5]:.2f} pairs an image over IoU 0.5',
    }


def _quantiles(values: Floats, spec: str) -> str:
    if np.isnan(values).all():
        return 'not labelled'
    low, median, high = np.nanquantile(values, [0.05, 0.5, 0.95])
    return f'median {median:{spec}}, 90% from {low:{spec}} to {high:{spec}}'


def find_problems(
    annotations: Annotations, images: Path | None = None, decode: bool = False
) -> dict[str, list[str]]:
    """Every problem, by kind. Images are checked by their headers, unless `decode` is set."""
    problems: dict[str, list[str]] = defaultdict(list)
    sizes = annotations.image_sizes.copy()
    for image, name in enumerate(annotations.file_names if images else ()):
        path = Path(images or '', name)
        try:
            size = read_image(path).shape[1::-1] if decode else image_size(path)
        except InputError as error:
            problems['images missing or unreadable'].append(str(error))
            continue
        if np.isfinite(sizes[image]).all() and (sizes[image] != size).any():
            stated = '{:g}x{:g}'.format(*sizes[image])
            problems['images of another size than stated'].append(
                f'{path}: {size[0]}x{size[1]}, not {stated}'
            )
        sizes[image] = size

    people = ~annotations.ignore
    corners = to_corners(annotations.full)
    beyond = corners[:, :2] >= sizes[annotations.image_index]
    twins = neighbours(annotations, 1.0)
    same_class = annotations.labels[twins.a] == annotations.labels[twins.b]
    repeated = np.zeros(len(people), bool)
    repeated[twins.b[same_class & people[twins.a]]] = True
    faults = {
        'full boxes without area': (annotations.full[:, 2:] <= 0).any(axis=1),
        'visible boxes of negative size': (annotations.visible[:, 2:] < 0).any(axis=1),
        'head boxes without area': people & (annotations.head[:, 2:] <= 0).any(axis=1),
        'people outside their image': people & (beyond | (corners[:, 2:] <= 0)).any(axis=1),
        'people labelled twice': people & repeated,
    }
    for kind, faulty in faults.items():
        for row in np.flatnonzero(faulty):
            name_of_image = annotations.image_ids[annotations.image_index[row]]
            box = ', '.join(f'{value:g}' for value in annotations.full[row])
            problems[kind].append(f'image {name_of_image!r}: box [{box}]')
    return dict(problems)
