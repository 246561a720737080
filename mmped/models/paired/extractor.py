"""Features of a pair of boxes."""

from collections.abc import Sequence
from typing import Any

import torch
from mmdet.registry import MODELS
from torch import Tensor

from mmped.models.roi_extractor import GatherRoIExtractor


def cells_in_part(full: Tensor, part: Tensor, size: tuple[int, int]) -> Tensor:
    """(R, height, width) whether the centre of each of the full box's cells is in the part box."""
    inside = []
    for axis, count in zip((1, 0), size, strict=True):
        steps = (torch.arange(count, device=full.device) + 0.5) / count
        centres = torch.lerp(full[:, axis, None], full[:, axis + 2, None], steps)
        inside.append((centres >= part[:, axis, None]) & (centres <= part[:, axis + 2, None]))
    return inside[0][:, :, None] & inside[1][:, None]


@MODELS.register_module()
class PairedRoIExtractor(GatherRoIExtractor):
    """Pools both boxes from the full box's level and concatenates them, doubling the channels.

    With ``masked``, the full box's features are first zeroed outside the part.
    """

    def __init__(self, *args: Any, masked: bool = True, **options: Any) -> None:
        super().__init__(*args, **options)
        self.masked = masked

    def map_roi_levels(self, rois: Tensor, num_levels: int) -> Tensor:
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
