"""The layers of CSP's head: a feature map in, named maps out. TLL's are the same."""

from mmcv.cnn import ConvModule, Scale
from mmdet.utils import ConfigType
from mmengine.model import BaseModule, bias_init_with_prob, xavier_init
from torch import Tensor, nn

from mmped.models.utils import full_precision

BATCH_NORM = dict(type='BN')


class CSPLayers(BaseModule):
    """Predicts named maps. The defaults are the authors'.

    Args:
        outputs: each map's name and channels. ``centre`` starts at a score of 0.01.
        in_channels: of the neck's output.
        feat_channels: of the hidden layer.
        norm_cfg: of the hidden layer.
        shared_tower: whether the maps share one hidden layer. Pedestron has one for each.
        predictor_kernel: of the last convolutions. Pedestron's is 3.
        learned_gain: whether a learned number multiplies each map but ``centre``, as in Pedestron.
    """

    def __init__(
        self,
        outputs: dict[str, int],
        in_channels: int = 768,
        feat_channels: int = 256,
        norm_cfg: ConfigType = BATCH_NORM,
        shared_tower: bool = True,
        predictor_kernel: int = 1,
        learned_gain: bool = False,
    ) -> None:
        super().__init__()
        self.feat_channels = feat_channels
        self.towers = nn.ModuleList(
            ConvModule(in_channels, feat_channels, 3, padding=1, norm_cfg=norm_cfg)
            for _ in range(1 if shared_tower else len(outputs))
        )
        self.predictors = nn.ModuleDict()
        self.gains = nn.ModuleDict()
        for name, channels in outputs.items():
            self.predictors[name] = nn.Conv2d(
                feat_channels, channels, predictor_kernel, padding=predictor_kernel // 2
            )
            self.gains[name] = Scale() if learned_gain and name != 'centre' else nn.Identity()

    def init_weights(self) -> None:
        for tower in self.towers:
            xavier_init(tower.conv)
        for name, predictor in self.predictors.items():
            xavier_init(predictor, bias=bias_init_with_prob(0.01) if name == 'centre' else 0)

    def forward(self, x: Tensor) -> tuple[Tensor, ...]:
        return self.predict(self.hidden(x))

    def hidden(self, x: Tensor) -> list[Tensor]:
        return [tower(x) for tower in self.towers]

    def predict(self, hidden: list[Tensor]) -> tuple[Tensor, ...]:
        hidden = [features.float() for features in hidden]
        # In bfloat16, a log height would move in steps of 3%.
        with full_precision(hidden[0]):
            return tuple(
                self.gains[name](predictor(hidden[i % len(hidden)]))
                for i, (name, predictor) in enumerate(self.predictors.items())
            )
