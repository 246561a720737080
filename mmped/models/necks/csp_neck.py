"""CSP's neck: every level is brought to one stride, normalised, and concatenated."""

from collections.abc import Sequence

import torch
from mmdet.registry import MODELS
from mmdet.utils import OptConfigType
from mmengine.model import BaseModule
from torch import Tensor, nn

XAVIER = dict(type='Xavier', layer='ConvTranspose2d')


class L2Norm(nn.Module):
    """Gives each pixel's feature unit length, then a learned scale per channel."""

    def __init__(self, channels: int, scale: float = 10.0) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.full((channels,), scale))

    def forward(self, x: Tensor) -> Tensor:
        pixels = x.permute(0, 2, 3, 1)
        length = torch.linalg.vector_norm(pixels, dim=-1, keepdim=True, dtype=torch.float32)
        return (pixels / (length + 1e-10) * self.weight).to(x.dtype).permute(0, 3, 1, 2)


@MODELS.register_module()
class CSPNeck(BaseModule):
    """Upsamples each level with one transposed convolution.

    Args:
        in_channels: of each level.
        out_channels: of each level; the output has that many times the number of levels.
        upsampling: each level's stride over the output's.
    """

    def __init__(
        self,
        in_channels: Sequence[int],
        out_channels: int = 256,
        upsampling: Sequence[int] = (2, 4, 4),
        init_cfg: OptConfigType = XAVIER,
    ) -> None:
        super().__init__(init_cfg)
        self.deconvs = nn.ModuleList()
        for channels, factor in zip(in_channels, upsampling, strict=True):
            # The paper's kernel is 4, which would leave holes at a larger factor.
            kernel = max(4, factor) if factor > 1 else 1
            padding = (kernel - factor) // 2
            self.deconvs.append(nn.ConvTranspose2d(channels, out_channels, kernel, factor, padding))
        self.norms = nn.ModuleList(L2Norm(out_channels) for _ in in_channels)

    def forward(self, levels: Sequence[Tensor]) -> tuple[Tensor]:
        layers = zip(levels, self.deconvs, self.norms, strict=True)
        return (torch.cat([norm(deconv(level)) for level, deconv, norm in layers], dim=1),)
