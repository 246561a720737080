"""Parts that learn from a part box as a filled mask in the RoI: MGAN's and PedHunter's."""

from collections.abc import Sequence

import torch
from mmdet.registry import MODELS
from mmdet.structures.bbox import bbox2roi
from mmdet.utils import ConfigType, InstanceList
from mmengine.model import normal_init
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from mmped.models.parts.base import (
    ExtraLoss,
    Fields,
    Host,
    RoIModulator,
    RoIs,
    assigned_parts,
    joined,
)
from mmped.models.roi_extractor import pool
from mmped.models.utils import masked_mean
from mmped.ops.body_parts import cells_in_part, is_labelled


def _masks(
    positives: InstanceList, people: InstanceList, part: str, size: tuple[int, int]
) -> tuple[Tensor, Tensor]:
    """Each positive's target mask, and whether its person has that box."""
    boxes = assigned_parts(positives, people, part)
    return cells_in_part(joined(positives, 'priors'), boxes, size).float(), is_labelled(boxes)


def _mask_loss(logits: Tensor, positives: InstanceList, people: InstanceList, part: str) -> Tensor:
    _, height, width = logits.shape
    masks, labelled = _masks(positives, people, part, (height, width))
    terms = binary_cross_entropy_with_logits(logits, masks, reduction='none')
    return masked_mean(terms, labelled[:, None, None])


@MODELS.register_module()
class MaskGuidedAttention(RoIModulator):
    """MGAN (Pang et al., 2019): multiplies the features by a map of where the person is visible."""

    part = 'visible'

    def __init__(self, host: Host, hidden_channels: int = 512, loss_weight: float = 0.5) -> None:
        super().__init__(host)
        self.loss_weight = loss_weight
        self.attention = nn.Sequential(
            nn.Conv2d(host.channels, hidden_channels, 3, padding=1),
            nn.ReLU(),
            nn.Conv2d(hidden_channels, hidden_channels, 3, padding=1),
            nn.ReLU(),
            nn.Conv2d(hidden_channels, 1, 1),
        )

    def forward(self, features: Tensor, rois: RoIs) -> tuple[Tensor, Fields]:
        logits = self.attention(features)
        return features * logits.sigmoid(), dict(mask_logits=logits[:, 0])

    def loss(self, positives: InstanceList, people: InstanceList) -> dict[str, Tensor]:
        loss = _mask_loss(joined(positives, 'mask_logits'), positives, people, self.part)
        return dict(loss_visible_mask=self.loss_weight * loss)


@MODELS.register_module()
class OcclusionSensitiveLoss(ExtraLoss):
    """MGAN's: each positive's cross-entropy once more, weighted by the hidden share of its RoI."""

    needs = ('logits',)
    part = 'visible'

    def __init__(self, mask_size: int = 7, loss_weight: float = 1.0) -> None:
        super().__init__()
        self.mask_size = mask_size, mask_size
        self.loss_weight = loss_weight

    def forward(self, positives: InstanceList, people: InstanceList) -> dict[str, Tensor]:
        masks, labelled = _masks(positives, people, self.part, self.mask_size)
        labels = [truth.labels[own.person] for own, truth in zip(positives, people, strict=True)]
        errors = cross_entropy(joined(positives, 'logits'), torch.cat(labels), reduction='none')
        hidden = 1 - masks.mean((1, 2))
        return dict(loss_occlusion=self.loss_weight * masked_mean(hidden * errors, labelled))


@MODELS.register_module()
class HeadMaskLoss(ExtraLoss):
    """PedHunter's guide (Chi et al., 2020): a mask head that finds the head in each positive.

    It only teaches the shared features, and never runs at test time.
    """

    needs = ('maps',)
    part = 'head'

    def __init__(
        self, roi_extractor: ConfigType, mask_head: ConfigType, loss_weight: float = 1.0
    ) -> None:
        super().__init__()
        self.loss_weight = loss_weight
        self.roi_extractor = MODELS.build(roi_extractor)
        self.mask_head = MODELS.build(dict(mask_head, class_agnostic=True))

    def init_weights(self) -> None:
        self.mask_head.init_weights()
        # With one output, the stock rule starts the logits far from 0.
        normal_init(self.mask_head.conv_logits, std=0.001)

    def forward(
        self, positives: InstanceList, people: InstanceList, maps: Sequence[Tensor]
    ) -> dict[str, Tensor]:
        features = pool(self.roi_extractor, maps, bbox2roi([own.priors for own in positives]))
        # Losses run in float32; these layers may keep the features' lower precision.
        lower = None if features.dtype == torch.float32 else features.dtype
        with torch.autocast(features.device.type, lower, enabled=lower is not None):
            logits = self.mask_head(features)[:, 0].float()
        loss = _mask_loss(logits, positives, people, self.part)
        return dict(loss_head_mask=self.loss_weight * loss)
