"""Clips: a labelled frame with the frames before it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from mmcv.transforms import BaseTransform, Compose
from mmdet.registry import TRANSFORMS

from mmped.annotations.seq import split_frame_name
from mmped.errors import InputError


def frames_until(path: str, length: int, sequence_length: int | None = None) -> list[str]:
    """That many frames, ending with ``path``; a sequence's first stands in for those before it.

    A frame's number is the last one in its file name, as in ``000123.jpg`` or ``V000.seq#29``.
    """
    found = re.fullmatch(r'(.*?)(\d+)(\.\w+)?', path)
    if not found:
        raise InputError(f'{path}: a frame of a clip needs a number at the end of its name')
    start, digits, ending = found.groups('')
    in_video = split_frame_name(path) is not None
    last = int(digits)
    first = last - last % sequence_length if sequence_length else 0

    frames = [path]
    for number in range(last - 1, max(last - length, first - 1), -1):
        padded = f'{start}{number:0{1 if in_video else len(digits)}d}{ending}'
        names = (name for name in (padded, f'{start}{number}{ending}') if Path(name).exists())
        earlier = padded if in_video else next(names, None)
        if earlier is None:
            break
        frames.insert(0, earlier)
    return [frames[0]] * (length - len(frames)) + frames


@TRANSFORMS.register_module()
class ClipPipeline(BaseTransform):
    """Runs a whole pipeline on each frame of a clip, with the same random draws.

    The result is the last frame's, with ``inputs`` of (T, 3, H, W) and ``frame_paths``.

    Args:
        transforms: from loading to packing.
        length: T.
        sequence_length: where frames are numbered through many sequences of one length, as a
            generated crowd's are, that length.
    """

    def __init__(
        self, transforms: Sequence[dict], length: int = 5, sequence_length: int | None = None
    ) -> None:
        self.transforms = Compose(list(transforms))
        self.length = length
        self.sequence_length = sequence_length

    def transform(self, results: dict[str, Any]) -> dict[str, Any] | None:
        paths = frames_until(results['img_path'], self.length, self.sequence_length)
        draws, packed = np.random.get_state(), {}
        for path in dict.fromkeys(paths):
            np.random.set_state(draws)
            packed[path] = self.transforms(dict(results, img_path=path))
            if packed[path] is None:
                return None
        last = packed[paths[-1]]
        last['data_samples'].set_metainfo(dict(frame_paths=tuple(paths)))
        return dict(last, inputs=torch.stack([packed[path]['inputs'] for path in paths]))
