"""Any run of VGG-16's blocks."""

from collections.abc import Sequence

from mmcv.cnn.vgg import VGG, make_vgg_layer
from mmdet.registry import MODELS
from mmdet.utils import OptConfigType
from mmengine.model import BaseModule
from torch import Tensor, nn

WIDTHS = (3, 64, 128, 256, 512, 512)  # the image's, then each block's


@MODELS.register_module()
class VGG16Blocks(BaseModule):
    """Blocks ``first`` to the last of ``out_blocks``, from 1, under torchvision's names.

    A block starts with the pooling, so block 3 ends in conv3_3, at stride 4. From a later block
    than the first, it is a neck that carries on from its backbone's last map.

    Args:
        out_blocks: those whose maps it returns.
        frozen_blocks: so many of VGG's first keep their weights.
        unpooled: those that do without their pooling.
    """

    def __init__(
        self,
        out_blocks: Sequence[int] = (5,),
        first: int = 1,
        frozen_blocks: int = 2,
        unpooled: Sequence[int] = (),
        init_cfg: OptConfigType = None,
    ) -> None:
        super().__init__(init_cfg or dict(type='Kaiming', layer='Conv2d'))
        self.features = nn.ModuleDict()
        self.outputs, index = [], 0
        for block, convs in enumerate(VGG.arch_settings[16][: max(out_blocks)], 1):
            *layers, pooling = make_vgg_layer(WIDTHS[block - 1], WIDTHS[block], convs)
            if block > 1:
                layers.insert(0, nn.Identity() if block in unpooled else pooling)
            for layer in layers:
                if block >= first:
                    self.features[str(index)] = layer.requires_grad_(block > frozen_blocks)
                index += 1
            if block in out_blocks:
                self.outputs.append(str(index - 1))

    def forward(self, given: Tensor | Sequence[Tensor]) -> tuple[Tensor, ...]:
        x = given if isinstance(given, Tensor) else given[-1]
        maps = []
        for name, layer in self.features.items():
            x = layer(x)
            if name in self.outputs:
                maps.append(x)
        return tuple(maps)
