"""Channel attention (Zhang et al., 2018), under each of its three guides."""

from typing import Any

import torch
from mmdet.registry import MODELS
from mmdet.structures.bbox import bbox_overlaps
from mmdet.utils import InstanceList
from mmengine.model import normal_init
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from mmped.models.parts.base import Fields, Host, RoIModulator, RoIs, assigned_parts, joined
from mmped.models.parts.keypoints import KeypointBranch
from mmped.models.utils import masked_mean
from mmped.ops.body_parts import Fractions, is_labelled, sub_boxes
from mmped.structures.person_boxes import KEYPOINTS

# Fully, upper, left and right visible.
PATTERNS: Fractions = ((0, 0, 1, 1), (0, 0, 1, 0.5), (0, 0, 0.5, 1), (0.5, 0, 1, 1))


def _dense(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Flatten(), nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs)
    )


def _conv(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, 1), nn.ReLU())


class ChannelAttention(RoIModulator):
    """Two dense layers, ``weights``, turn what ``guide`` returns into a factor for each channel."""

    weights: nn.Sequential

    def guide(self, features: Tensor) -> tuple[Tensor, Fields]:
        raise NotImplementedError

    def init_weights(self) -> None:
        super().init_weights()
        normal_init(self.weights[-1], std=0.01, bias=2)  # so that the features pass at first

    def forward(self, features: Tensor, rois: RoIs) -> tuple[Tensor, Fields]:
        guidance, raw = self.guide(features)
        return features * self.weights(guidance).sigmoid()[:, :, None, None], raw


@MODELS.register_module()
class SelfGuidedAttention(ChannelAttention):
    """Guided by each channel's mean."""

    def __init__(self, host: Host, reduction: int = 16) -> None:
        super().__init__(host)
        self.weights = _dense(host.channels, max(host.channels // reduction, 1), host.channels)

    def guide(self, features: Tensor) -> tuple[Tensor, Fields]:
        return features.mean((2, 3)), {}


@MODELS.register_module()
class BoxGuidedAttention(ChannelAttention):
    """Guided by a classifier of which half of the person is visible."""

    part = 'visible'

    def __init__(self, host: Host, hidden_channels: int = 256, loss_weight: float = 1.0) -> None:
        super().__init__(host)
        self.loss_weight = loss_weight
        values = hidden_channels * self.roi_size[0] * self.roi_size[1]
        self.shared_conv = _conv(host.channels, hidden_channels)
        self.patterns = _dense(values, hidden_channels, len(PATTERNS))
        self.conv = _conv(hidden_channels, hidden_channels)
        self.weights = _dense(values + len(PATTERNS), hidden_channels, host.channels)

    def guide(self, features: Tensor) -> tuple[Tensor, Fields]:
        shared = self.shared_conv(features)
        logits = self.patterns(shared)
        guidance = torch.cat([self.conv(shared).flatten(1), logits.softmax(1)], 1)
        return guidance, dict(pattern_logits=logits)

    def loss(self, positives: InstanceList, people: InstanceList) -> dict[str, Tensor]:
        full = [truth.bboxes[own.person] for own, truth in zip(positives, people, strict=True)]
        visible = assigned_parts(positives, people, self.part)
        fits = bbox_overlaps(sub_boxes(torch.cat(full), PATTERNS), visible[:, None])[..., 0]
        terms = cross_entropy(joined(positives, 'pattern_logits'), fits.argmax(1), reduction='none')
        return dict(loss_pattern=self.loss_weight * masked_mean(terms, is_labelled(visible)))


@MODELS.register_module()
class PartGuidedAttention(ChannelAttention):
    """Guided by key-point heat maps. ``keypoints`` holds a ``KeypointBranch``'s options."""

    part = 'keypoints'

    def __init__(
        self, host: Host, hidden_channels: int = 256, keypoints: dict[str, Any] | None = None
    ) -> None:
        super().__init__(host)
        self.pose = KeypointBranch(host, **keypoints or {})
        self.pose.field = 'pose_logits'  # the head may have such a branch of its own
        self.conv = _conv(KEYPOINTS, hidden_channels, stride=2)
        values = hidden_channels * self.roi_size[0] * self.roi_size[1]
        self.weights = _dense(values, hidden_channels, host.channels)

    def guide(self, features: Tensor) -> tuple[Tensor, Fields]:
        raw = self.pose(features)
        # As with the paper's fixed pose model, detection does not train the heat maps.
        return self.conv(self.pose.heat_maps(raw.detach())), {self.pose.field: raw}

    def loss(self, positives: InstanceList, people: InstanceList) -> dict[str, Tensor]:
        return dict(loss_pose=self.pose.loss(positives, people))
