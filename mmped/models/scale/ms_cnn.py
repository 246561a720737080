"""MS-CNN: a unified multi-scale network (Cai et al., 2016)."""

from collections.abc import Sequence
from typing import Any

import torch
from mmcv.cnn import ConvModule
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmengine.model import BaseModule, normal_init
from torch import Tensor, nn
from torch.nn.functional import interpolate, max_pool2d

from mmped.models.roi_extractor import GatherRoIExtractor
from mmped.models.scale.anchor_head import Candidates, FlatAnchorHead, in_one_row
from mmped.models.scale.anchors import Targets, assign, mined_loss

OUTPUTS = 5  # of an anchor: a logit and four deltas


@MODELS.register_module()
class MSCNNNeck(BaseModule):
    """Adds two coarser levels: the paper's conv6 and pool6. It fuses nothing."""

    def __init__(self, in_channels: Sequence[int]) -> None:
        super().__init__()
        self.conv6 = ConvModule(in_channels[-1], in_channels[-1], 3, padding=1)

    def forward(self, levels: Sequence[Tensor]) -> tuple[Tensor, ...]:
        conv6 = self.conv6(max_pool2d(levels[-1], 2, ceil_mode=True))
        return *levels, conv6, max_pool2d(conv6, 2, ceil_mode=True)


@MODELS.register_module()
class MSCNNProposalHead(FlatAnchorHead):
    """A branch for each level, with a predictor for each anchor and a loss of its own.

    Args:
        in_channels: of each level.
        kernels: the height and width of the predictor of a level's first anchor, second, and so on.
        first_weight: of the finest level's loss.
        negatives: how many count for each positive.
        hardest: whether they are the highest-scoring ones, or drawn at random.
    """

    def __init__(
        self,
        in_channels: Sequence[int],
        kernels: Sequence[tuple[int, int]] = ((5, 3), (7, 5)),
        first_weight: float = 0.9,
        negatives: int = 2,
        hardest: bool = True,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self.first_weight, self.negatives, self.hardest = first_weight, negatives, hardest
        # It keeps the finest branch's gradients from unsettling the trunk.
        self.buffer = ConvModule(in_channels[0], in_channels[0], 3, padding=1)
        self.branches: Any = nn.ModuleList()
        for channels, anchors in zip(
            in_channels, self.prior_generator.num_base_priors, strict=True
        ):
            branch = nn.ModuleList()
            for anchor in range(anchors):
                branch.append(nn.Conv2d(channels, OUTPUTS, kernels[anchor], padding='same'))
                normal_init(branch[-1], std=0.001)
            self.branches.append(branch)

    def forward(self, x: Sequence[Tensor]) -> list[Tensor]:
        """(B, anchors · 5, H, W) for each level."""
        levels = self.buffer(x[0]), *x[1:]
        return [
            torch.cat([predictor(level) for predictor in branch], 1)
            for branch, level in zip(self.branches, levels, strict=True)
        ]

    def candidates_in(self, maps: list[Tensor]) -> Candidates:
        rows = in_one_row(maps, OUTPUTS)
        scores = rows[..., 0].sigmoid()
        boxes = self.decode(self.anchors(maps), rows[..., 1:])
        return boxes, scores, torch.zeros_like(scores, dtype=torch.long)

    def loss_by_maps(self, maps: list[Tensor], samples: SampleList) -> dict[str, Tensor]:
        anchors = self.anchors(maps)
        targets = assign(self.assigners[0], anchors, samples)
        losses, start = {}, 0
        for level, own_map in enumerate(maps):
            rows = in_one_row([own_map], OUTPUTS)
            span = slice(start, start := start + rows.shape[1])
            own = Targets(*(column[:, span] for column in targets))
            weight = self.first_weight if level == 0 else 1.0
            loss_cls = mined_loss(rows[..., 0], own, self.negatives, self.hardest)
            loss_bbox = self.box_loss(anchors[:, span], rows[..., 1:], own)
            losses[f'rpn{level}.loss_cls'] = weight * loss_cls
            losses[f'rpn{level}.loss_bbox'] = weight * loss_bbox
        return losses


@MODELS.register_module()
class ContextRoIExtractor(GatherRoIExtractor):
    """Pools each box and a larger one around it, and concatenates them, doubling the channels.

    Args:
        context: the larger box's sides over the box's.
        upsampling: the maps are first enlarged so many times; ``featmap_strides`` are the result's.
    """

    def __init__(
        self, *args: Any, context: float = 1.5, upsampling: int = 1, **options: Any
    ) -> None:
        super().__init__(*args, **options)
        self.context, self.upsampling = context, upsampling

    def forward(
        self, feats: Sequence[Tensor], rois: Tensor, roi_scale_factor: float | None = None
    ) -> Tensor:
        if self.upsampling > 1:
            feats = [interpolate(own, None, self.upsampling, 'bilinear') for own in feats]
        both = torch.cat([rois, self.roi_rescale(rois, self.context)])
        pooled = super().forward(feats, both, roi_scale_factor)
        return torch.cat([pooled[: len(rois)], pooled[len(rois) :]], 1)
