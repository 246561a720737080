"""A trained detector on PyTorch, from pictures to people."""

from collections import deque
from collections.abc import Sequence
from itertools import count
from typing import Any

import cv2
import torch
from mmdet.models.detectors import BaseDetector
from mmdet.structures import DetDataSample
from mmengine import Config
from mmengine.dataset import Compose, pseudo_collate
from mmengine.structures import InstanceData

from mmped.deploy.structures import Frame, People
from mmped.errors import InputError
from mmped.models.detectors.csp import ChannelsLastDetector
from mmped.models.progressive.detector import QueryDetector

CONFIDENT_SCORE = 0.3  # unless the config has a confident_score
# These keep their own boxes and scores in float32, which stock heads do not.
AUTOCASTING = (ChannelsLastDetector, QueryDetector)
COLUMNS = dict(
    bboxes='boxes',
    scores='scores',
    labels='labels',
    visible_bboxes='visible_boxes',
    head_bboxes='head_boxes',
)


def picture_transforms(cfg: Config) -> tuple[list[dict[str, Any]], int | None]:
    """The test pipeline without its loading, and the length of its clips if it has any."""
    if not cfg.get('test_dataloader'):
        raise InputError(f'{cfg.filename}: has no test_dataloader to say how pictures are resized')
    dataset = cfg.test_dataloader.dataset
    while 'pipeline' not in dataset:
        dataset = dataset.get('dataset') or dataset.datasets[0]
    transforms, clip_length = dataset.pipeline, None
    if transforms[0].type == 'ClipPipeline':
        transforms, clip_length = transforms[0].transforms, transforms[0].get('length', 5)
    return [step for step in transforms if 'Load' not in str(step.type)], clip_length


def to_people(found: InstanceData) -> People:
    return People(**{COLUMNS[name]: found[name].cpu().numpy() for name in COLUMNS if name in found})


class TorchModel:
    """Runs a detector as ``mmped test`` would. See ``Model``."""

    def __init__(self, detector: BaseDetector, cfg: Config, bfloat16: bool = False) -> None:
        transforms, self.clip_length = picture_transforms(cfg)
        self.pipeline = Compose(transforms)
        self.detector = detector
        self.confident_score = cfg.get('confident_score', CONFIDENT_SCORE)
        self.device = torch.device(detector.data_preprocessor.device)
        self.on_cpu = self.device.type == 'cpu'
        self.autocast = bfloat16 and isinstance(detector, AUTOCASTING)
        self._clip: deque[tuple[int, torch.Tensor]] = deque(maxlen=self.clip_length)
        self._serials = count()

    @torch.no_grad()
    def __call__(self, frames: Sequence[Frame]) -> list[People]:
        samples = [self._pack(frame) for frame in frames]
        batch = self.detector.data_preprocessor(pseudo_collate(samples))
        images = batch['inputs'].bfloat16() if self.autocast else batch['inputs']
        with torch.autocast(self.device.type, torch.bfloat16, self.autocast):
            results: list[DetDataSample] = self.detector.predict(images, batch['data_samples'])
        return [to_people(result.pred_instances) for result in results]

    def _pack(self, frame: Frame) -> dict[str, Any]:
        shape = frame.pixels.shape[:2]
        loaded = dict(
            img=cv2.cvtColor(frame.pixels, cv2.COLOR_RGB2BGR),
            img_path=frame.path and str(frame.path),
            img_shape=shape,
            ori_shape=shape,
        )
        sample = self.pipeline(loaded)
        if 'scale_factor' not in sample['data_samples']:
            sample['data_samples'].set_metainfo(dict(scale_factor=(1.0, 1.0)))
        return self._as_clip(sample, frame.number > 1) if self.clip_length else sample

    def _as_clip(self, sample: dict[str, Any], follows: bool) -> dict[str, Any]:
        """The sample with the frames before it. A first frame stands in for those that it lacks."""
        frame = next(self._serials), sample['inputs']
        self._clip.extend([frame] * (1 if follows else self.clip_length or 1))
        serials, frames = zip(*self._clip, strict=True)
        sample['data_samples'].set_metainfo(dict(frame_paths=serials))
        return dict(sample, inputs=torch.stack(frames))
