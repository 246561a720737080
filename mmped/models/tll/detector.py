"""TLL on single frames, and with temporal feature aggregation (TFA) on clips of T frames."""

from collections.abc import Hashable, Sequence
from typing import Any, cast

import torch
from mmdet.models import DetDataPreprocessor
from mmdet.models.utils import unpack_gt_instances
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from torch import Tensor, nn
from torch.nn.functional import conv2d

from mmped.models.detectors.csp import ChannelsLastDetector


@MODELS.register_module()
class TLL(ChannelsLastDetector):
    """A backbone, a ``CSPNeck`` and a ``TLLHead``."""


class ConvLSTM(nn.Module):
    """``gates`` reads a frame and the hidden state. The frame's share serves all of its clips."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.gates = nn.Conv2d(2 * channels, 4 * channels, 3, padding=1)

    def read(self, frames: Tensor) -> Tensor:
        """What (B, C, H, W) maps add to the gates."""
        return conv2d(frames, self.gates.weight.chunk(2, 1)[0], self.gates.bias, padding=1)

    def forward(self, shares: Sequence[Tensor]) -> Tensor:
        """The hidden state after the last of the frames that were read, starting from zero."""
        recurrent = self.gates.weight.chunk(2, 1)[1]
        hidden, cell = None, shares[0].new_zeros(())
        for share in shares:
            gates = share if hidden is None else conv2d(hidden, recurrent, padding=1).add_(share)
            i, f, o, g = gates.chunk(4, 1)
            cell = f.sigmoid() * cell + i.sigmoid() * g.tanh()
            hidden = o.sigmoid() * cell.tanh()
        return cast(Tensor, hidden)


@MODELS.register_module()
class ClipDataPreprocessor(DetDataPreprocessor):
    """Gives (B, T, 3, H, W) from clips of (T, 3, H, W). A lone image is a clip of one frame."""

    def forward(self, data: dict[str, Any], training: bool = False) -> dict[str, Any]:
        clips = [clip if clip.ndim == 4 else clip[None] for clip in data['inputs']]
        length, samples = len(clips[0]), data.get('data_samples')
        flat = dict(
            inputs=[frame for clip in clips for frame in clip],
            data_samples=samples and [sample for sample in samples for _ in range(length)],
        )
        done = super().forward(flat, training)
        return dict(
            inputs=done['inputs'].unflatten(0, (-1, length)),
            data_samples=samples and done['data_samples'][::length],
        )


@MODELS.register_module()
class TemporalTLL(TLL):
    """A ConvLSTM between the head's hidden layer and its outputs, unrolled over each clip.

    It predicts for a clip's last frame. At test time it keeps the features of the frames that
    samples name in ``frame_paths``, so over a video the backbone sees each frame once.

    Args:
        clip_length: a shorter clip is led in by repeating its first frame.
    """

    def __init__(self, *args: Any, clip_length: int = 5, **options: Any) -> None:
        super().__init__(*args, **options)
        self.clip_length = clip_length
        self.lstm = ConvLSTM(self.bbox_head.layers.feat_channels)
        self._recent: dict[Hashable, Tensor] = {}

    def train(self, mode: bool = True) -> 'TemporalTLL':
        self._recent = {}  # the weights may have changed since
        return super().train(mode)

    def frame_features(self, frames: Tensor) -> Tensor:
        return self.lstm.read(self.bbox_head.layers.towers[0](self.extract_feat(frames)[0]))

    def aggregate(self, features: Sequence[Tensor]) -> tuple[Tensor, ...]:
        """The three maps, from the features of a clip's frames, oldest first."""
        lead_in = [features[0]] * (self.clip_length - len(features))
        return self.bbox_head.layers.predict([self.lstm([*lead_in, *features])])

    def _forward(
        self, batch_inputs: Tensor, batch_data_samples: SampleList | None = None
    ) -> tuple[Tensor, ...]:
        features = self.frame_features(batch_inputs.flatten(0, 1))
        return self.aggregate(features.unflatten(0, batch_inputs.shape[:2]).unbind(1))

    def loss(self, batch_inputs: Tensor, batch_data_samples: SampleList) -> dict[str, Tensor]:
        people, regions, metas = unpack_gt_instances(batch_data_samples)
        return self.bbox_head.loss_by_feat(*self._forward(batch_inputs), people, metas, regions)

    def predict(
        self, batch_inputs: Tensor, batch_data_samples: SampleList, rescale: bool = True
    ) -> SampleList:
        metas = [sample.metainfo for sample in batch_data_samples]
        if all('frame_paths' in meta for meta in metas):
            maps = self.aggregate(self._streamed_features(batch_inputs, metas))
        else:
            maps = self._forward(batch_inputs)
        found = self.bbox_head.predict_by_feat(*maps, metas, rescale)
        return self.add_pred_to_datasample(batch_data_samples, found)

    def _streamed_features(self, clips: Tensor, metas: list[dict]) -> list[Tensor]:
        """Each step's features, computing only those that the last batch lacked."""
        keys = [
            (path, meta['img_shape'], meta.get('flip'), clips.shape[-2:])
            for meta in metas
            for path in meta['frame_paths']
        ]
        new = {key: row for row, key in enumerate(keys) if key not in self._recent}
        if new:
            features = self.frame_features(clips.flatten(0, 1)[list(new.values())])
            self._recent.update(zip(new, features.split(1), strict=True))
        self._recent = {key: self._recent[key] for key in keys}
        steps = [keys[step :: clips.shape[1]] for step in range(clips.shape[1])]
        return [_batched([self._recent[key] for key in step]) for step in steps]


def _batched(maps: list[Tensor]) -> Tensor:
    """A video's single frames are too large to copy for nothing."""
    return maps[0] if len(maps) == 1 else torch.cat(maps)
