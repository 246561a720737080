"""ALFNet: Asymptotic Localization Fitting (Liu et al., 2018)."""

from collections.abc import Sequence
from typing import Any

import torch
from mmcv.cnn import ConvModule
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmdet.utils import ConfigType, OptConfigType
from mmengine.model import BaseModule, bias_init_with_prob, normal_init
from torch import Tensor, nn

from mmped.errors import InputError
from mmped.models.detectors.csp import ChannelsLastDetector
from mmped.models.scale.anchor_head import Candidates, FlatAnchorHead, in_one_row
from mmped.models.scale.anchors import assign

# For each step, and in it for each level, the class logits and the box deltas.
StepMaps = list[list[tuple[Tensor, Tensor]]]


@MODELS.register_module()
class ALFNet(ChannelsLastDetector):
    """A backbone, an ``ALFNeck`` and an ``ALFHead``."""


@MODELS.register_module()
class ALFNeck(BaseModule):
    """Buffers the finest level with a convolution, and adds a coarser one. It fuses nothing."""

    def __init__(
        self, in_channels: Sequence[int], buffer_channels: int = 512, extra_channels: int = 256
    ) -> None:
        super().__init__()
        self.buffer = ConvModule(in_channels[0], buffer_channels, 3, padding=1)
        self.extra = ConvModule(in_channels[-1], extra_channels, 3, stride=2, padding=1)

    def forward(self, levels: Sequence[Tensor]) -> tuple[Tensor, ...]:
        return self.buffer(levels[0]), *levels[1:], self.extra(levels[-1])


class Predictor(nn.Module):
    """The layers of one step at one level."""

    def __init__(
        self, in_channels: int, channels: int, anchors: int, classes: int, norm_cfg: OptConfigType
    ) -> None:
        super().__init__()
        self.hidden = ConvModule(in_channels, channels, 3, padding=1, norm_cfg=norm_cfg)
        self.logits = nn.Conv2d(channels, anchors * classes, 1)
        self.deltas = nn.Conv2d(channels, anchors * 4, 1)
        normal_init(self.logits, std=0.01, bias=bias_init_with_prob(0.01))
        normal_init(self.deltas, std=0.001)

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        x = self.hidden(x)
        return self.logits(x), self.deltas(x)


@MODELS.register_module()
class ALFHead(FlatAnchorHead):
    """Each step's boxes are the next one's anchors, and the score is the product of all steps'.

    Args:
        in_channels: of each level.
        steps: how many. ``train_cfg.assigners`` has one for each.
        feat_channels, norm_cfg: of the hidden layers.
    """

    def __init__(
        self,
        in_channels: Sequence[int],
        loss_cls: ConfigType,
        steps: int = 2,
        feat_channels: int = 256,
        norm_cfg: OptConfigType = None,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        if self.train_cfg and len(self.assigners) != steps:
            raise InputError(f'ALFHead: {steps} steps need as many train_cfg.assigners')
        self.loss_cls = MODELS.build(loss_cls)
        levels = list(zip(in_channels, self.prior_generator.num_base_priors, strict=True))
        self.steps: Any = nn.ModuleList(
            nn.ModuleList(
                Predictor(channels, feat_channels, anchors, self.num_classes, norm_cfg)
                for channels, anchors in levels
            )
            for _ in range(steps)
        )

    def forward(self, x: Sequence[Tensor]) -> StepMaps:
        return [
            [predictor(level) for predictor, level in zip(step, x, strict=True)]
            for step in self.steps
        ]

    def _rows(self, maps: StepMaps) -> tuple[Tensor, list[tuple[Tensor, Tensor]]]:
        """The first step's anchors, and each step's (B, N, classes) logits and (B, N, 4) deltas."""
        steps = []
        for step in maps:
            logits, deltas = zip(*step, strict=True)
            steps.append((in_one_row(logits, self.num_classes), in_one_row(deltas, 4)))
        return self.anchors(logits), steps

    def candidates_in(self, maps: StepMaps) -> Candidates:
        boxes, steps = self._rows(maps)
        scores = boxes.new_ones(())
        for logits, deltas in steps:
            boxes = self.decode(boxes, deltas)
            scores = scores * logits.sigmoid()
        best, labels = scores.max(2)
        return boxes, best, labels

    def loss_by_maps(self, maps: StepMaps, samples: SampleList) -> dict[str, Tensor]:
        # The authors update the steps in turn; here their losses are summed.
        anchors, steps = self._rows(maps)
        losses = {}
        for step, (logits, deltas) in enumerate(steps):
            targets = assign(self.assigners[step], anchors, samples)
            losses[f's{step}.loss_cls'] = self.loss_cls(
                logits.flatten(0, 1),
                torch.where(targets.positive, targets.labels, self.num_classes).flatten(),
                weight=(targets.positive | targets.negative).flatten().float(),
                avg_factor=targets.positive.sum().clamp(min=1),
            )
            losses[f's{step}.loss_bbox'] = self.box_loss(anchors, deltas, targets)
            anchors = self.decode(anchors, deltas.detach())
        return losses
