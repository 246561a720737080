"""COCO's 17 key points, for each RoI. K counts them."""

import torch
from mmdet.registry import MODELS
from mmdet.utils import InstanceList
from mmengine.structures import InstanceData
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, pad

from mmped.models.parts.base import Branch, Host, joined
from mmped.models.utils import masked_mean
from mmped.structures.person_boxes import KEYPOINTS


@MODELS.register_module()
class KeypointBranch(Branch):
    """Predicts ``keypoints``: (K, 3) x, y and the probability that the point can be seen.

    As in Mask R-CNN, each point is a softmax over a grid, here twice as fine as the RoI's. One more
    class, with a logit of 0, stands for a point that is hidden or outside.
    """

    field = 'keypoints'
    part = 'keypoints'

    def __init__(
        self, host: Host, convs: int = 4, hidden_channels: int = 256, loss_weight: float = 0.25
    ) -> None:
        super().__init__(dict(type='Kaiming', layer='Conv2d', mode='fan_in'))
        self.height, self.width = (2 * cells for cells in host.cells(self))
        self.channels = KEYPOINTS * self.height * self.width
        self.loss_weight = loss_weight
        self.layers = nn.Sequential()
        for before in [host.channels] + [hidden_channels] * (convs - 1):
            self.layers.extend([nn.Conv2d(before, hidden_channels, 3, padding=1), nn.ReLU()])
        self.layers.append(nn.ConvTranspose2d(hidden_channels, KEYPOINTS, 4, 2, 1))

    def forward(self, features: Tensor, outputs: Tensor | None = None) -> Tensor:
        return self.layers(features).reshape(len(features), self.channels, 1, 1)

    def _logits(self, raw: Tensor) -> Tensor:
        """(R, K, cells + 1)"""
        return pad(raw.reshape(len(raw), KEYPOINTS, self.height * self.width), (0, 1))

    def heat_maps(self, raw: Tensor) -> Tensor:
        """(R, K, height, width), each with its point's probability as its peak."""
        logits = self._logits(raw)[..., :-1]
        shapes = (logits - logits.amax(2, keepdim=True)).exp()
        seen = logits.logsumexp(2, keepdim=True).sigmoid()
        return (shapes * seen).unflatten(2, (self.height, self.width))

    def loss(self, positives: InstanceList, people: InstanceList) -> Tensor:
        points = torch.cat(list(map(_assigned_points, positives, people)))
        priors = joined(positives, 'priors')[:, None]
        places = (points - priors[..., :2]) / (priors[..., 2:] - priors[..., :2])
        inside = ((places >= 0) & (places < 1)).all(2)  # NaN is not
        column, row = (places * places.new_tensor([self.width, self.height])).floor().unbind(2)
        targets = (row * self.width + column).where(inside, self.height * self.width).long()
        logits = self._logits(joined(positives, self.field))
        terms = cross_entropy(logits.flatten(0, 1), targets.flatten(), reduction='none')
        labelled = points.isfinite().flatten(1).any(1, keepdim=True)
        return self.loss_weight * masked_mean(terms.view_as(targets), labelled)

    def decode(self, raw: Tensor, found: InstanceData) -> Tensor:
        scores, cells = self.heat_maps(raw).flatten(2).max(2)
        x = (cells % self.width + 0.5) / self.width
        y = (cells // self.width + 0.5) / self.height
        priors = found.priors[:, None]
        points = priors[..., :2].lerp(priors[..., 2:], torch.stack([x, y], 2))
        return torch.cat([points, scores[..., None]], 2)


def _assigned_points(positives: InstanceData, people: InstanceData) -> Tensor:
    # Of the datasets that are trained on together, only one need have key points.
    if 'keypoints' not in people:
        return people.bboxes.new_full((len(positives), KEYPOINTS, 2), torch.nan)
    return people.keypoints[positives.person]
