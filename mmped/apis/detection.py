"""People in pictures, folders, arrays and video."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
import numpy as np

from mmped.annotations.record import from_corners
from mmped.deploy.onnx_model import OnnxModel
from mmped.deploy.runtime import Session, is_onnx
from mmped.deploy.structures import Frame, Model, People, Pixels
from mmped.deploy.tiling import detect_in_tiles
from mmped.errors import InputError
from mmped.files import replacing
from mmped.registry import register_all
from mmped.video.frames import (
    Inputs,
    OnError,
    count_frames,
    expand,
    is_video,
    read_frames,
    refuse,
)
from mmped.video.writing import FrameWriter, with_progress

if TYPE_CHECKING:
    from mmengine import Config

GPU_BATCH = 8  # a CPU is no faster with more than one
SMALLEST_TILE = 64
RESULTS_FILE = 'detections.json'


class Written(NamedTuple):
    pictures: int  # with each frame of a video
    people: int  # of the confident score


class Detector:
    """Finds people. ``Detector()('street.jpg')`` is a list with that picture's ``People``.

    Args:
        model: a config, by path or name, or an exported ``.onnx`` file. By default, DETR with
            COCO's weights, which the first use downloads.
        checkpoint: the config's weights: a file, a URL or ``hf://OWNER/MODEL/FILE``.
        min_score: weaker detections are left out.
        confident_score: from which detections are drawn and start tracks; by default the model's.
        tile: also search larger pictures in overlapping squares of this many pixels.
        batch_size: by default 1 on a CPU and 8 on a GPU. It has no effect on the results.
        bfloat16: about twice as fast on a processor that has it.
        device: by default a GPU if there is one.
    """

    def __init__(
        self,
        model: 'str | Path | Config | None' = None,
        checkpoint: str | Path | None = None,
        *,
        min_score: float = 0.05,
        confident_score: float | None = None,
        tile: int | None = None,
        batch_size: int | None = None,
        bfloat16: bool = False,
        device: str | None = None,
    ) -> None:
        for name, score in dict(min_score=min_score, confident_score=confident_score).items():
            if score is not None and not 0 <= score <= 1:
                raise InputError(f'{name} must lie between 0 and 1, not {score}')
        if tile is not None and tile < SMALLEST_TILE:
            raise InputError(f'tile is a side in pixels, at least {SMALLEST_TILE}, not {tile}')
        if batch_size is not None and batch_size < 1:
            raise InputError(f'batch_size must be at least 1, not {batch_size}')
        self.model = _load(model, checkpoint, bfloat16, device)
        self.min_score, self.tile = min_score, tile
        self.batch_size = batch_size or (1 if self.model.on_cpu else GPU_BATCH)
        own = self.model.confident_score
        self.confident_score = own if confident_score is None else confident_score

    def __call__(self, inputs: Inputs, on_error: OnError = refuse) -> list[People]:
        """The people of each picture or frame, best first.

        Args:
            inputs: a file, a folder, a Pillow image, an RGB array, or any iterable of those.
            on_error: is given each file's error, in place of raising it; the rest are processed.
        """
        return [people for _, people in self.stream(inputs, on_error)]

    def stream(self, inputs: Inputs, on_error: OnError = refuse) -> Iterator[tuple[Frame, People]]:
        """Each frame with its people, holding one batch in memory."""
        # Pictures of two sizes would need padding, which changes what a model finds.
        for _, alike in groupby(read_frames(inputs, on_error), lambda frame: frame.pixels.shape):
            for frames in _batches(alike, self.batch_size):
                for frame, people in zip(frames, self._detect(frames), strict=True):
                    yield frame, replace(people.above(self.min_score), name=frame.name)

    def _detect(self, frames: Sequence[Frame]) -> list[People]:
        if self.tile is None:
            return self.model(frames)
        return [detect_in_tiles(self._in_batches, frame, self.tile) for frame in frames]

    def _in_batches(self, frames: Sequence[Frame]) -> Iterator[People]:
        for batch in _batches(frames, self.batch_size):
            yield from (people.above(self.min_score) for people in self.model(batch))

    def draw(self, picture: Pixels, people: People) -> Pixels:
        """A copy of the picture with the confident detections."""
        from mmped.visualization import draw_boxes  # which brings matplotlib, and is slow

        shown = people.above(self.confident_score)
        captions = [f'{score:.2f}' for score in shown.scores]
        return draw_boxes(
            picture, shown.boxes, captions, visible=shown.visible_boxes, head=shown.head_boxes
        )

    def write(
        self,
        paths: str | Path | Iterable[str | Path],
        out: str | Path,
        *,
        draw: bool = True,
        progress: bool = False,
        on_error: OnError = refuse,
    ) -> Written:
        """Write ``detections.json`` into the folder ``out``, and a drawing of each file."""
        inputs = [paths] if isinstance(paths, str | os.PathLike) else paths
        targets = _drawing_paths(list(map(Path, inputs)), Path(out), on_error)
        results = self.stream(targets, on_error)
        total = count_frames(targets) if progress else None
        pictures = people_found = 0
        with (
            replacing(Path(out, RESULTS_FILE)) as partial,
            partial.open('wb') as file,
            closing(FrameWriter()) as writer,
        ):
            file.write(b'[')
            for frame, people in with_progress(results, total, progress):
                pictures += 1
                people_found += len(people.above(self.confident_score))
                for entry in _coco_entries(people, pictures):
                    file.write((b',\n' if file.tell() > 1 else b'\n') + msgspec.json.encode(entry))
                if draw and frame.path:
                    writer.write(targets[frame.path], frame, self.draw(frame.pixels, people))
            file.write(b'\n]\n')
            if not pictures:
                raise InputError('there was no picture to read, so nothing was written')
        return Written(pictures, people_found)


def _load(model: Any, checkpoint: str | Path | None, bfloat16: bool, device: str | None) -> Model:
    if is_onnx(model):
        if checkpoint or bfloat16:
            raise InputError(
                f'{model}: holds its weights, in float32; drop checkpoint and bfloat16'
            )
        return OnnxModel(Session(model, 'detector', device))
    register_all()
    from mmped.deploy.loading import load_for_inference

    return load_for_inference(model, checkpoint, bfloat16, device)


def _batches(items: Iterable[Any], size: int) -> Iterator[list[Any]]:
    items = iter(items)
    while batch := list(islice(items, size)):
        yield batch


def _drawing_paths(paths: Sequence[Path], out: Path, on_error: OnError) -> dict[Path, Path]:
    """Each input file, and where its drawing goes. Folders are mirrored, so no two collide."""
    folders = [path if path.is_dir() else path.parent for path in map(_absolute, paths)]
    root = os.path.commonpath(folders or [out])
    targets = {}
    for file in expand(paths, on_error):
        ending = file.suffix if file.suffix.lower() in ('.jpg', '.jpeg', '.png') else '.jpg'
        ending = '.mp4' if is_video(file) else ending
        name = f'{file.name.removesuffix(ending)}_detections{ending}'
        targets[file] = out / _absolute(file).parent.relative_to(root) / name
    # An earlier run's drawings may lie among the inputs.
    drawings = set(map(_absolute, targets.values()))
    return {file: target for file, target in targets.items() if _absolute(file) not in drawings}


def _absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))  # resolving would follow links out of a folder


def _coco_entries(people: People, image_id: int) -> Iterator[dict[str, Any]]:
    columns = dict(bbox=people.boxes, vbox=people.visible_boxes, hbox=people.head_boxes)
    boxes = {
        key: from_corners(corners.astype(float)).round(2)
        for key, corners in columns.items()
        if corners is not None
    }
    for row in range(len(people)):
        yield dict(
            image_id=image_id,
            file_name=people.name,
            category_id=int(people.labels[row]) + 1,
            score=round(float(people.scores[row]), 6),
            **{key: box[row].tolist() for key, box in boxes.items() if np.isfinite(box[row]).all()},
        )
