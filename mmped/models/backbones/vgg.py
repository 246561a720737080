"""The stride-8 VGG-16 of the CityPersons papers."""

from mmcv.cnn import VGG
from mmdet.registry import MODELS
from mmdet.utils import OptConfigType
from mmengine.model import BaseModule
from torch import Tensor, nn


@MODELS.register_module()
class VGG16Stride8(BaseModule):
    """mmcv's VGG-16 without its last two poolings, under torchvision's names.

    Args:
        frozen_stages: how many of the five stages keep their weights.
        stages: 4 ends it at conv4_3.
        dilation: of the fifth stage; 2 makes up for the missing pooling.
    """

    def __init__(
        self,
        frozen_stages: int = 2,
        init_cfg: OptConfigType = None,
        stages: int = 5,
        dilation: int = 2,
    ) -> None:
        super().__init__(init_cfg or dict(type='Kaiming', layer='Conv2d'))
        vgg = VGG(16, dilations=(1, 1, 1, 1, dilation), with_last_pool=False)
        stage_ends = [0, *(end for _, end in vgg.range_sub_modules)]
        vgg.features[stage_ends[4] - 1] = nn.Identity()
        self.features = vgg.features[: stage_ends[stages]]
        self.features[: stage_ends[frozen_stages]].requires_grad_(False)

    def forward(self, x: Tensor) -> tuple[Tensor]:
        return (self.features(x),)
