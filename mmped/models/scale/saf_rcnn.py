"""Scale-aware Fast R-CNN (Li et al., 2018): sub-networks for large and for small people.

Their maps travel as one: the large sub-network has the first half of the channels.
"""

import math
from collections.abc import Sequence
from typing import Any

import torch
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmdet.utils import ConfigType, InstanceList
from mmengine.model import BaseModule
from torch import Tensor, nn

from mmped.models.roi_heads.ped_roi_heads import PedRoIHead


@MODELS.register_module()
class TwinNeck(BaseModule):
    """Two necks of the type ``each``, with the other arguments, whose maps it concatenates."""

    def __init__(self, each: str, **options: Any) -> None:
        super().__init__()
        self.large = MODELS.build(dict(options, type=each))
        self.small = MODELS.build(dict(options, type=each))

    def forward(self, levels: Sequence[Tensor]) -> tuple[Tensor, ...]:
        pairs = zip(self.large(levels), self.small(levels), strict=True)
        return tuple(torch.cat(pair, 1) for pair in pairs)


class HeightGate(nn.Module):
    """The large sub-network's share, 1 / (1 + α · exp(−(height − mean) / β)).

    α and β are learned as logarithms, so they stay positive.
    """

    mean_height: Tensor
    people_seen: Tensor

    def __init__(self, alpha: float = 1.0, beta: float = 10.0) -> None:
        super().__init__()
        self.log_alpha = nn.Parameter(torch.tensor(math.log(alpha)))
        self.log_beta = nn.Parameter(torch.tensor(math.log(beta)))
        self.register_buffer('mean_height', torch.zeros(()))
        self.register_buffer('people_seen', torch.zeros((), dtype=torch.long))

    def observe(self, heights: Tensor) -> None:
        """Keep the mean over all training people so far."""
        self.people_seen += len(heights)
        self.mean_height += (heights - self.mean_height).sum() / self.people_seen.clamp(min=1)

    def forward(self, heights: Tensor) -> Tensor:
        return ((heights - self.mean_height) / self.log_beta.exp() - self.log_alpha).sigmoid()


@MODELS.register_module()
class ScaleAwareRoIHead(PedRoIHead):
    """Mixes two copies of ``bbox_head`` by each proposal's height in the input's pixels."""

    def init_bbox_head(self, bbox_roi_extractor: ConfigType, bbox_head: ConfigType) -> None:
        super().init_bbox_head(bbox_roi_extractor, bbox_head)
        self.small_head = MODELS.build(bbox_head)
        self.gate = HeightGate()

    def _bbox_forward(self, x: Sequence[Tensor], rois: Tensor) -> dict[str, Any]:
        large_maps, small_maps = zip(*(level.chunk(2, 1) for level in x), strict=True)
        large = self._run_head(self.bbox_roi_extractor, self.bbox_head, large_maps, rois)
        small = self._run_head(self.bbox_roi_extractor, self.small_head, small_maps, rois)
        share = self.gate(rois[:, 4] - rois[:, 2])[:, None]
        mixed = {name: small[name].lerp(large[name], share) for name in ('cls_score', 'bbox_pred')}
        return large | mixed

    def loss(
        self, x: Sequence[Tensor], rpn_results_list: InstanceList, batch_data_samples: SampleList
    ) -> dict[str, Tensor]:
        people = torch.cat([sample.gt_instances.bboxes for sample in batch_data_samples])
        self.gate.observe(people[:, 3] - people[:, 1])
        return super().loss(x, rpn_results_list, batch_data_samples)
