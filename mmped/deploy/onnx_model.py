"""An exported detector, from pictures to people. Only TLL's pairing needs PyTorch."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mmped.deploy.runtime import Session
from mmped.deploy.structures import Frame, People, Pixels


@dataclass(frozen=True)
class Resize:
    """mmcv's bilinear ``Resize``, whose import would take longer than a detection."""

    scale: tuple[int, int] | None = None
    scale_factor: float = 1.0
    keep_ratio: bool = False
    backend: str = 'cv2'

    def size(self, width: int, height: int) -> tuple[int, int]:
        if self.scale is None:
            scale = _scaled(width, height, self.scale_factor)
        else:
            scale = self.scale[0], self.scale[1]
        if not self.keep_ratio:
            return scale
        factor = min(max(scale) / max(width, height), min(scale) / min(width, height))
        return _scaled(width, height, factor)

    def __call__(self, picture: Pixels) -> Pixels:
        size = self.size(*picture.shape[1::-1])
        if self.backend == 'pillow':
            return np.asarray(Image.fromarray(picture).resize(size, Image.Resampling.BILINEAR))
        return np.asarray(cv2.resize(picture, size))


def _scaled(width: int, height: int, factor: float) -> tuple[int, int]:
    return int(width * factor + 0.5), int(height * factor + 0.5)


class OnnxModel:
    """Runs a detector that ``export_detector`` wrote. See ``Model``."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.on_cpu = session.on_cpu
        self.confident_score = session.metadata['confident_score']
        self.resize = Resize(**session.metadata['resize'])
        pairing = session.metadata.get('pairing')
        self.decode = _LinePairing(**pairing) if pairing else _kept_rows

    def __call__(self, frames: Sequence[Frame]) -> list[People]:
        images = np.stack([self.resize(frame.pixels) for frame in frames])
        scale = np.divide(frames[0].pixels.shape[1::-1], images.shape[2:0:-1])
        return [found.moved(scale) for found in self.decode(**self.session(images=images))]


def _kept_rows(boxes: NDArray, scores: NDArray, labels: NDArray) -> list[People]:
    images = map(People, boxes, scores, labels)
    return [found[found.scores > 0] for found in images]


class _LinePairing:
    """Turns TLL's maps into boxes, with the head's own code."""

    def __init__(self, aspect_ratio: float, stride: int, test_cfg: dict[str, Any]) -> None:
        from mmped.models.tll import TLLHead

        self.head = TLLHead(aspect_ratio, stride, test_cfg=test_cfg, in_channels=1, feat_channels=1)

    def __call__(self, **maps: NDArray) -> list[People]:
        import torch

        from mmped.deploy.torch_model import to_people

        top, bottom, link = map(torch.from_numpy, maps.values())
        return list(map(to_people, self.head.predict_by_feat(top, bottom, link, [{}] * len(top))))
