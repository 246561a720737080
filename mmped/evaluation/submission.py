"""Detections, written as each benchmark takes them."""

from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from mmped.annotations.caltech import split_frame_id
from mmped.annotations.record import Annotations
from mmped.errors import InputError
from mmped.evaluation.detections import Detections
from mmped.files import replacing

# What follows a prefix in each format; Caltech's is a folder.
ENDINGS = {'coco': '.json', 'crowdhuman': '.jsonl', 'caltech': ''}


def write_detections(
    path: str | Path, annotations: Annotations, detections: Detections, format: str = 'coco'
) -> None:
    """`coco` is also CityPersons' format. Every image and video gets its record, even if empty."""
    writers = {'coco': _write_coco, 'crowdhuman': _write_crowdhuman, 'caltech': _write_caltech}
    if format not in writers:
        raise InputError(f'unknown detection format {format!r}; choose from {", ".join(writers)}')
    detections.check(annotations)
    in_order = detections.take(np.argsort(detections.image_index, kind='stable'))
    writers[format](Path(path), annotations, in_order)


def _rows(detections: Detections) -> Any:
    columns = detections.image_index, detections.boxes, detections.scores, detections.labels
    return zip(*(values.tolist() for values in columns), detections.part_entries(), strict=True)


def _write_coco(path: Path, annotations: Annotations, detections: Detections) -> None:
    # Sizes that the annotations lack go along, or the file could not be scored with clipping.
    sizes = detections.sizes(annotations)
    needed = np.isnan(annotations.image_sizes[:, 0]) & ~np.isnan(sizes[:, 0])
    extras = [
        {'image_size': size} if wanted else {}
        for size, wanted in zip(sizes.tolist(), needed, strict=True)
    ]
    results = [
        {
            'image_id': annotations.image_ids[image],
            'category_id': annotations.category_ids[label],
            'bbox': box,
            'score': score,
            **parts,
            **extras[image],
        }
        for image, box, score, label, parts in _rows(detections)
    ]
    _save(path, msgspec.json.encode(results))


def _write_crowdhuman(path: Path, annotations: Annotations, detections: Detections) -> None:
    records: list[dict[str, Any]] = []
    for name, size in zip(annotations.image_ids, detections.sizes(annotations), strict=True):
        known = {} if np.isnan(size).any() else {'width': int(size[0]), 'height': int(size[1])}
        records.append({'ID': name, **known, 'dtboxes': []})
    for image, box, score, label, parts in _rows(detections):
        tag = annotations.category_ids[label]
        records[image]['dtboxes'].append({'box': box, 'score': score, 'tag': tag, **parts})
    _save(path, msgspec.json.Encoder().encode_lines(records))


def _write_caltech(path: Path, annotations: Annotations, detections: Detections) -> None:
    frames = [split_frame_id(name, annotations.source) for name in annotations.image_ids]
    videos: dict[str, list[str]] = {video: [] for video, _ in frames}
    for image, box, score, *_ in _rows(detections):
        video, frame = frames[image]
        videos[video].append(','.join(map(repr, [frame + 1, *box, score])) + '\n')
    for video, lines in videos.items():
        _save(path / f'{video}.txt', ''.join(lines).encode())


def _save(path: Path, content: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content)
