"""Features of a pair of boxes."""

from collections.abc import Sequence
from typing import Any

import torch
from mmdet.registry import MODELS
from torch import Tensor

from mmped.models.roi_extractor import GatherRoIExtractor
from mmped.ops.body_parts import cells_in_part


@MODELS.register_module()
class PairedRoIExtractor(GatherRoIExtractor):
    """Pools both boxes and concatenates them, doubling the channels.

    With ``masked``, the full box's features are first zeroed outside the part. With ``same_level``,
    the part is pooled at the full box's level, which is too coarse for a head.
    """

    def __init__(
        self, *args: Any, masked: bool = True, same_level: bool = True, **options: Any
    ) -> None:
        super().__init__(*args, **options)
        self.masked = masked
        self.same_level = same_level

    def map_roi_levels(self, rois: Tensor, num_levels: int) -> Tensor:
        if not self.same_level:
            return super().map_roi_levels(rois, num_levels)
        return super().map_roi_levels(rois[: len(rois) // 2], num_levels).repeat(2)

    def forward(
        self, feats: Sequence[Tensor], rois: Tensor, roi_scale_factor: float | None = None
    ) -> Tensor:
        """``rois`` is (R, 9): the image, the full box and the part box."""
        image, full, part = rois.split([1, 4, 4], 1)
        both = torch.cat([torch.cat([image, full], 1), torch.cat([image, part], 1)])
        pooled = super().forward(feats, both, roi_scale_factor)
        of_full, of_part = pooled[: len(rois)], pooled[len(rois) :]
        if self.masked:
            of_full = of_full * cells_in_part(full, part, self.roi_layers[0].output_size)[:, None]
        return torch.cat([of_full, of_part], 1)
