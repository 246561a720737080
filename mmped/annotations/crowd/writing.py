"""Write a generated dataset without ever replacing a file."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from PIL import Image

from mmped.annotations.crowd.labels import depth_mm, ground_truth
from mmped.annotations.crowd.rendering import Frame, render
from mmped.annotations.crowd.scene import random_scene
from mmped.annotations.crowd.settings import CrowdSettings
from mmped.errors import InputError
from mmped.files import replacing

FRAMES_PER_S = 10


def generate(folder: str | Path, settings: CrowdSettings) -> Path:
    """Write ``Images/``, on request ``Depth/``, and last ``annotation.odgt``, which is returned.

    A file that exists must already hold what would be written. So an interrupted run can be
    repeated, while other data in the folder is refused and left intact.
    """
    folder = Path(folder)
    annotation = folder / 'annotation.odgt'
    try:
        earlier = annotation.read_bytes().splitlines() if annotation.exists() else None
        lines = []
        for index, (record, frame) in enumerate(frames(settings)):
            line = json.dumps(record, separators=(',', ':')).encode()
            # Checked as we go, so that no image is added to somebody else's dataset.
            if earlier is not None and (len(earlier) != settings.images or earlier[index] != line):
                raise _taken(annotation)
            lines.append(line + b'\n')
            name = record['ID']
            _write(folder / 'Images' / f'{name}.jpg', _encode(frame.picture, 'JPEG', quality=92))
            if settings.depth:
                depth = Image.fromarray(depth_mm(frame))
                _write(folder / 'Depth' / f'{name}.png', _encode(depth, 'PNG', compress_level=1))
        _write(annotation, b''.join(lines))
    except OSError as error:
        raise InputError(f'{error.filename or folder}: {error.strerror}') from error
    return annotation


def frames(settings: CrowdSettings) -> Iterator[tuple[dict[str, Any], Frame]]:
    """Each image's line of the annotation file, and its frame."""
    for index in range(settings.images):
        clip, step = divmod(index, settings.clip_length)
        if step == 0:
            rng = Random(f'{settings.seed}/{clip}')
            scene = random_scene(rng, settings.size, settings.crowding)
        # The layout holds in the middle of a clip, so people have least time to disperse.
        time_s = (step - settings.clip_length // 2) / FRAMES_PER_S
        frame = render(scene, time_s, np.random.default_rng([settings.seed, index]))
        camera = scene.camera
        record = {
            'ID': f'{settings.seed}_{index:06d}',
            'width': camera.size[0],
            'height': camera.size[1],
            'clip': clip,
            'frame': step,
            'camera': {
                'focal_px': round(camera.focal_px, 3),
                'horizon_px': round(camera.horizon_px, 3),
                'height_m': round(camera.height_m, 4),
            },
            'gtboxes': ground_truth(frame),
        }
        yield record, frame


def _encode(image: Image.Image, kind: str, **options: int) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def _write(path: Path, content: bytes) -> None:
    if path.exists():
        if path.read_bytes() != content:
            raise _taken(path)
        return
    with replacing(path) as partial:
        partial.write_bytes(content)


def _taken(path: Path) -> InputError:
    return InputError(f'{path}: exists and is not from these settings; choose an empty folder')
