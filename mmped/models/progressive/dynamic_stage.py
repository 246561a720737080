"""One stage of Sparse R-CNN, under the parameter names of MMDetection's ``DIIHead``."""

import torch
from mmengine.model import bias_init_with_prob
from torch import Tensor, nn

from mmped.models.progressive.layers import (
    CLASS_PRIOR,
    FeedForward,
    Linear,
    SelfAttention,
    xavier_matrices,
)
from mmped.models.utils import full_precision
from mmped.ops.linear import linear


class DynamicConv(nn.Module):
    """Filters each RoI with two 1×1 convolutions that its query generates."""

    def __init__(self, width: int, hidden: int, bins: int) -> None:
        super().__init__()
        self.dynamic_layer = nn.Linear(width, 2 * width * hidden)
        self.norm_in = nn.LayerNorm(hidden)
        self.norm_out = nn.LayerNorm(width)
        self.fc_layer = Linear(bins * width, width)
        self.fc_norm = nn.LayerNorm(width)

    def forward(self, queries: Tensor, rois: Tensor) -> Tensor:
        """(R, C) from (R, C) queries and (R, bins, C) pooled features."""
        weights, biases = self.dynamic_layer.weight.chunk(2), self.dynamic_layer.bias.chunk(2)
        # Each filter is generated apart, as it is needed: they are the largest tensors of a stage.
        for weight, bias, norm in zip(weights, biases, (self.norm_in, self.norm_out), strict=True):
            filters = linear(queries, weight, bias).unflatten(1, (rois.shape[2], -1))
            rois = norm(torch.bmm(rois, filters)).relu_()
        return self.fc_norm(self.fc_layer(rois.flatten(1))).relu_()


def _tower(width: int, depth: int) -> nn.Sequential:
    layers: list[nn.Module] = []
    for _ in range(depth):
        layers += [Linear(width, width, bias=False), nn.LayerNorm(width), nn.ReLU(inplace=True)]
    return nn.Sequential(*layers)


class DynamicStage(nn.Module):
    """Self-attention, dynamic convolution, a feed-forward block and the towers."""

    def __init__(
        self,
        num_classes: int,
        width: int,
        bins: int,
        *,
        regress: bool,
        num_heads: int,
        ffn_width: int,
        dynamic_width: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.attention = SelfAttention(width, num_heads, dropout)
        self.attention_norm = nn.LayerNorm(width)
        self.instance_interactive_conv = DynamicConv(width, dynamic_width, bins)
        self.instance_interactive_conv_norm = nn.LayerNorm(width)
        self.dropout = nn.Dropout(dropout)
        self.ffn = FeedForward(width, ffn_width, dropout)
        self.ffn_norm = nn.LayerNorm(width)
        self.cls_fcs = _tower(width, 1)
        self.fc_cls = nn.Linear(width, num_classes)
        if regress:
            self.reg_fcs = _tower(width, 3)
            self.fc_reg = nn.Linear(width, 4)
        xavier_matrices(self)
        nn.init.constant_(self.fc_cls.bias, bias_init_with_prob(CLASS_PRIOR))

    def interact(self, attended: Tensor, rois: Tensor) -> Tensor:
        """New (B, N, C) features from those of ``attention`` and (B * N, height, width, C) RoIs."""
        x = self.attention_norm(attended)
        filtered = self.instance_interactive_conv(x.flatten(0, 1), rois.flatten(1, 2))
        x = self.instance_interactive_conv_norm(x + self.dropout(filtered.view_as(x)))
        return self.ffn_norm(self.ffn(x))

    def classify(self, features: Tensor) -> Tensor:
        with full_precision(features):
            return self.fc_cls(self.cls_fcs(features))

    def regress(self, features: Tensor) -> Tensor:
        with full_precision(features):
            return self.fc_reg(self.reg_fcs(features))
