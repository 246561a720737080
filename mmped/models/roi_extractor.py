"""RoI pooling for any RoI head: fast on a CPU, and safe in bfloat16 and channels-last."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
from mmcv.ops import RoIAlign
from mmdet.models.roi_heads.roi_extractors import SingleRoIExtractor
from mmdet.registry import MODELS
from torch import Tensor, nn

from mmped.errors import InputError
from mmped.ops.roi_align import PyramidTable

Pooler = Callable[[Tensor], Tensor]


@MODELS.register_module()
class GatherRoIExtractor(SingleRoIExtractor):
    """A drop-in ``SingleRoIExtractor``. It gathers on a CPU and keeps mmcv's kernel elsewhere."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        layer = self.roi_layers[0]
        if not isinstance(layer, RoIAlign) or layer.pool_mode != 'avg':
            raise InputError(f'GatherRoIExtractor: roi_layer must be an average RoIAlign: {layer}')

    def forward(
        self, feats: Sequence[Tensor], rois: Tensor, roi_scale_factor: float | None = None
    ) -> Tensor:
        """(R, C, height, width) features of (R, 5) RoIs."""
        return self.pooler(feats, roi_scale_factor)(rois).permute(0, 3, 1, 2).contiguous()

    def pooler(self, feats: Sequence[Tensor], roi_scale_factor: float | None = None) -> Pooler:
        """A function from RoIs to (R, height, width, C) features, for pooling these maps often."""
        if feats[0].device.type == 'cpu':
            pyramid = PyramidTable(feats, self.featmap_strides[: len(feats)])
            return partial(self._gather, pyramid, roi_scale_factor)
        # The stock extractor rounds RoIs to the type of the maps.
        maps = [level.float().contiguous() for level in feats]
        return partial(self._run_kernel, maps, roi_scale_factor)

    def _run_kernel(self, maps: list[Tensor], scale: float | None, rois: Tensor) -> Tensor:
        return super().forward(maps, rois, scale).permute(0, 2, 3, 1)

    def _gather(self, pyramid: PyramidTable, scale: float | None, rois: Tensor) -> Tensor:
        rois = rois.detach().float()
        # An inverted box has no size, and so no level, until the clamp gives it one.
        levels = self.map_roi_levels(rois, len(pyramid.strides)).clamp(0, len(pyramid.strides) - 1)
        if scale is not None and len(pyramid.strides) > 1:
            rois = self.roi_rescale(rois, scale)
        layer = self.roi_layers[0]
        return pyramid.roi_align(
            rois, levels, layer.output_size, layer.sampling_ratio, layer.aligned
        )


@MODELS.register_module()
class UpsamplingRoIExtractor(GatherRoIExtractor):
    """Doubles each map by a deconvolution, at first bilinear, before it pools, as Bi-box does.

    ``featmap_strides`` are those of the doubled maps.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        channels = self.out_channels
        self.upsample = nn.ConvTranspose2d(channels, channels, 4, 2, 1, groups=channels, bias=False)
        ramp = torch.tensor([0.25, 0.75, 0.75, 0.25])
        self.upsample.weight.data[:] = ramp[:, None] * ramp

    def pooler(self, feats: Sequence[Tensor], roi_scale_factor: float | None = None) -> Pooler:
        return super().pooler(list(map(self.upsample, feats)), roi_scale_factor)


def pool(extractor: Any, maps: Sequence[Tensor], rois: Tensor) -> Tensor:
    """Any extractor's features, from maps of any floating type and memory layout."""
    maps = maps[: extractor.num_inputs]
    if not isinstance(extractor, GatherRoIExtractor):
        # mmcv's RoIAlign rejects bfloat16, and misreads channels-last maps on a CPU.
        maps = [level.float().contiguous() for level in maps]
    return extractor(maps, rois)
