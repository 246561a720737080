"""Backbones."""

from mmped.models.backbones.folded_resnet import FoldedResNet

__all__ = ['FoldedResNet']
