"""The same random boxes in each annotation format. Each writer returns the path to open."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import scipy.io

PEOPLE, WIDTH, HEIGHT = 20, 640, 480


def random_boxes(images: int, each: int = PEOPLE) -> np.ndarray:
    """(images, each, 4) as whole x, y, w and h."""
    random = np.random.default_rng(0)
    return random.integers((10, 10, 20, 50), (500, 250, 80, 200), (images, each, 4))


def _write(path: Path, *lines: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text('\n'.join(lines) + '\n')
    return path


def _cells(items: list[Any]) -> np.ndarray:
    cells = np.empty((1, len(items)), object)
    for index, item in enumerate(items):
        cells[0, index] = item
    return cells


def coco(folder: Path, images: list) -> Path:
    people = [(image, box) for image, boxes in enumerate(images) for box in boxes]
    content = dict(
        info={},
        categories=[dict(id=1, name='person')],
        images=[
            dict(id=n, file_name=f'{n}.jpg', width=WIDTH, height=HEIGHT) for n in range(len(images))
        ],
        annotations=[
            dict(id=n, image_id=image, category_id=1, bbox=box, area=box[2] * box[3], iscrowd=0)
            for n, (image, box) in enumerate(people, 1)
        ],
    )
    return _write(folder / 'coco.json', json.dumps(content))


def crowdhuman(folder: Path, images: list) -> Path:
    lines = [
        json.dumps(
            dict(ID=str(n), gtboxes=[dict(tag='person', fbox=b, vbox=b, hbox=b) for b in boxes])
        )
        for n, boxes in enumerate(images)
    ]
    path = _write(folder / 'annotation_val.odgt', *lines)
    # MMDetection decodes every image the first time, and then reads their sizes from this file.
    _write(
        folder / 'id_hw_val.json', json.dumps(dict.fromkeys(range(len(images)), (HEIGHT, WIDTH)))
    )
    return path


def citypersons(folder: Path, images: list) -> Path:
    records = [
        dict(cityname='a', im_name=f'{n}.png', bbs=np.array([[1, *b, 1, *b] for b in boxes], 'u2'))
        for n, boxes in enumerate(images)
    ]
    folder.mkdir(parents=True, exist_ok=True)
    scipy.io.savemat(folder / 'a.mat', dict(anno_val_aligned=_cells(records)), do_compression=True)
    return folder / 'a.mat'


def caltech(folder: Path, images: list) -> Path:
    frames = []
    for boxes in images:
        objects = np.zeros((1, len(boxes)), [(name, object) for name in ('id', 'pos', 'posv')])
        objects[0] = [(1, box, box) for box in boxes]
        frames.append(objects)
    (folder / 'set06').mkdir(parents=True, exist_ok=True)
    video = dict(objLists=_cells(frames), objLbl=_cells(['person']))
    scipy.io.savemat(folder / 'set06/V000.vbb', dict(A=video), False, do_compression=True)
    return folder


def caltech_text(folder: Path, images: list) -> Path:
    for n, boxes in enumerate(images):
        lines = [f'person {x} {y} {w} {h} 0 0 0 0 0 0 0' for x, y, w, h in boxes]
        _write(folder / f'set06_V000_I{n:05}.txt', '% bbGt version=3', *lines)
    return folder


def mot(folder: Path, images: list) -> Path:
    settings = f'seqLength={len(images)}', f'imWidth={WIDTH}', f'imHeight={HEIGHT}'
    _write(folder / 'a/seqinfo.ini', '[Sequence]', 'imDir=img1', 'imExt=.jpg', *settings)
    lines = [
        f'{n},{track},{x},{y},{w},{h},1,1,1'
        for n, boxes in enumerate(images, 1)
        for track, (x, y, w, h) in enumerate(boxes, 1)
    ]
    _write(folder / 'a/gt/gt.txt', *lines)
    return folder


def widerperson(folder: Path, images: list) -> Path:
    for n, boxes in enumerate(images):
        lines = [f'1 {x} {y} {x + w} {y + h}' for x, y, w, h in boxes]
        _write(folder / f'Annotations/{n}.jpg.txt', str(len(boxes)), *lines)
    return _write(folder / 'val.txt', *map(str, range(len(images))))


def eurocity(folder: Path, images: list) -> Path:
    for n, boxes in enumerate(images):
        people = [
            dict(identity='pedestrian', x0=x, y0=y, x1=x + w, y1=y + h, tags=[])
            for x, y, w, h in boxes
        ]
        image = dict(imagewidth=WIDTH, imageheight=HEIGHT, children=people)
        _write(folder / f'a/a_{n}.json', json.dumps(image))
    return folder


def pascal(folder: Path, images: list) -> Path:
    box = 'Bounding box for object {} "PASperson" (Xmin, Ymin) - (Xmax, Ymax) : ({}, {}) - ({}, {})'
    for n, boxes in enumerate(images):
        _write(
            folder / f'{n}.txt',
            '# PASCAL Annotation Version 1.00',
            f'Image filename : "{n}.png"',
            f'Image size (X x Y x C) : {WIDTH} x {HEIGHT} x 3',
            f'Objects with ground truth : {len(boxes)}',
            *(box.format(i, x, y, x + w, y + h) for i, (x, y, w, h) in enumerate(boxes, 1)),
        )
    return folder


def eth_ucy(folder: Path, images: list) -> Path:
    lines = [
        f'{10 * n}\t{who}\t{x / 50}\t{y / 50}'
        for n, boxes in enumerate(images)
        for who, (x, y, _, _) in enumerate(boxes)
    ]
    return _write(folder / 'a.txt', *lines).parent


def argoverse1(folder: Path, images: list) -> Path:
    """A scene for every ten images."""
    for n, boxes in enumerate(images[::10]):
        lines = [
            f'{step / 10},{who},{"OTHERS" if who else "AGENT"},{x + step},{y},PIT'
            for step in range(50)
            for who, (x, y, _, _) in enumerate(boxes)
        ]
        _write(folder / f'{n}.csv', 'TIMESTAMP,TRACK_ID,OBJECT_TYPE,X,Y,CITY_NAME', *lines)
    return folder


Writer = Callable[[Path, list], Path]
BOX_FORMATS: tuple[Writer, ...] = (
    coco,
    crowdhuman,
    citypersons,
    caltech,
    caltech_text,
    mot,
    widerperson,
    eurocity,
    pascal,
)
TRACK_FORMATS: tuple[Writer, ...] = (eth_ucy, argoverse1)
