"""OR-CNN's part occlusion-aware RoI pooling (Zhang et al., 2018)."""

import torch
from mmdet.registry import MODELS
from mmdet.utils import InstanceList
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from mmped.errors import InputError
from mmped.models.parts.base import Fields, Host, RoIModulator, RoIs, assigned_parts, joined
from mmped.models.utils import masked_mean
from mmped.ops.body_parts import part_visibility, sub_boxes


@MODELS.register_module()
class OcclusionAwarePooling(RoIModulator):
    """Adds five body parts' features to the whole's, each weighted by its predicted visibility.

    Args:
        fade_in: whether the parts' sum gets a learned factor that starts at 0. The paper has none,
            but a detector that starts from scratch first needs the whole's features undisturbed.
    """

    part = 'visible'

    def __init__(
        self,
        host: Host,
        hidden_channels: int = 128,
        reduced_channels: int = 32,
        loss_weight: float = 1.0,
        fade_in: bool = False,
    ) -> None:
        super().__init__(host)
        if self.roi_size != (7, 7):
            raise InputError(f'OcclusionAwarePooling needs RoIs of 7 × 7, not {self.roi_size}')
        self.loss_weight = loss_weight
        self.gain = nn.Parameter(torch.zeros(())) if fade_in else 1.0
        self.visibility = nn.Sequential(
            nn.Conv2d(host.channels, hidden_channels, 3),
            nn.ReLU(),
            nn.Conv2d(hidden_channels, reduced_channels, 3),
            nn.ReLU(),
            nn.Conv2d(reduced_channels, 2, 3),  # hidden, visible
        )

    def forward(self, features: Tensor, rois: RoIs) -> tuple[Tensor, Fields]:
        parts = rois.pool(sub_boxes(rois.boxes))
        logits = self.visibility(parts.flatten(0, 1)).reshape(*parts.shape[:2], 2)
        visible = (self.gain * logits.softmax(2)[:, None, :, 1]).to(parts.dtype)
        weighted = (visible @ parts.flatten(2)).view(features.shape)
        return features + weighted, dict(part_logits=logits)

    def loss(self, positives: InstanceList, people: InstanceList) -> dict[str, Tensor]:
        visible = assigned_parts(positives, people, self.part)
        targets = part_visibility(joined(positives, 'priors'), visible)
        logits = joined(positives, 'part_logits').transpose(1, 2)
        terms = cross_entropy(logits, targets.nan_to_num().long(), reduction='none').sum(1)
        loss = masked_mean(terms, targets[:, 0].isfinite())
        return dict(loss_part_visibility=self.loss_weight * loss)
