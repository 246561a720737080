"""CityPersons: `anno_train.mat` and `anno_val.mat`, or `val_gt.json`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from mmped.annotations.coco import read_coco
from mmped.annotations.matlab import open_mat
from mmped.annotations.record import Annotations, repeat_index
from mmped.errors import InputError
from mmped.parsing import known_labels, suffix

CLASSES = ('ignore', 'pedestrian', 'rider', 'sitting', 'unusual', 'group')
IMAGE_SIZE = (2048, 1024)


def read_citypersons(path: Path, people: Sequence[str] = ('pedestrian',)) -> Annotations:
    """Classes that are not in `people` are ignore regions. Image ids count from 1."""
    people = known_labels(path, people, CLASSES)
    if suffix(path) == '.json':
        if people != ['pedestrian']:
            raise InputError(f'{path}: only the .mat files tell riders and others apart')
        return replace(read_coco(path, people), classes=('person',))

    names, tables = [], []
    with open_mat(path, "one of CityPersons' annotation files") as variables:
        [images] = (array for name, array in variables.items() if name.startswith('anno_'))
        for image in images.cells():
            [[city, name, rows]] = image.fields('cityname', 'im_name', 'bbs')
            names.append(f'{city.text()}/{name.text()}')
            # Class, full box, instance, visible box; stored a column at a time.
            tables.append(np.array(rows.numbers(), float).reshape(10, -1).T)
        table = np.vstack(tables)
    return Annotations.build(
        path,
        range(1, len(names) + 1),
        names,
        repeat_index([len(rows) for rows in tables]),
        table[:, 1:5],
        image_sizes=IMAGE_SIZE,
        visible=table[:, 6:],
        ignore=~np.isin(table[:, 0], [CLASSES.index(name) for name in people]),
    )
