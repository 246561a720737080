"""EuroCity Persons: `labels/<split>/<city>/<image>.json`, one file an image."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec import Struct

from mmped.annotations.record import Annotations, from_corners, repeat_index
from mmped.parsing import as_boxes, find, known_labels, plain, read_json, stem

# Any other identity, such as a bicycle or a group of them, is background.
IDENTITIES = ('pedestrian', 'rider', 'person-group-far-away', 'rider+vehicle-group-far-away')
IGNORED_TAGS = {'sitting-lying', 'behind-glass', 'depiction'}
# A tag gives the lower end of a band of occlusion, and visibility is taken from its middle.
VISIBILITY = {'0': 1.0, '10': 0.75, '40': 0.4, '80': 0.1}


class Body(Struct, gc=False):
    identity: str
    x0: float
    y0: float
    x1: float
    y1: float
    tags: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.identity, self.tags = plain(self.identity), tuple(map(plain, self.tags))


class Image(Struct):
    children: list[Body]
    imagewidth: float = np.nan
    imageheight: float = np.nan


def read_eurocity(path: Path, people: Sequence[str] = ('pedestrian',)) -> Annotations:
    """Identities that are not in `people`, and those who sit, lie, or are pictures, are ignored."""
    people = known_labels(path, people, IDENTITIES)
    found = find(path, '.json')
    images = [read_json(file, Image) for file in found]
    kept = [[body for body in image.children if body.identity in IDENTITIES] for image in images]
    bodies = [body for own in kept for body in own]
    root = path if path.is_dir() else path.parent
    return Annotations.build(
        path,
        [stem(file) for file in found],
        [(file.parent.relative_to(root) / f'{stem(file)}.png').as_posix() for file in found],
        repeat_index([len(own) for own in kept]),
        from_corners(as_boxes((body.x0, body.y0, body.x1, body.y1) for body in bodies)),
        image_sizes=[(image.imagewidth, image.imageheight) for image in images],
        visibility=[_visibility(body.tags) for body in bodies],
        ignore=[b.identity not in people or not IGNORED_TAGS.isdisjoint(b.tags) for b in bodies],
    )


def _visibility(tags: Sequence[str]) -> float:
    bands = re.findall(r'(?:occluded|truncated)>(\d{1,3})', ' '.join(tags))
    return min((VISIBILITY.get(band, 1 - int(band) / 100) for band in bands), default=1.0)
