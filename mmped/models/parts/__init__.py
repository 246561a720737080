"""Crowd methods as parts that plug into any of mmped's heads. ``base`` states the contract."""

from mmped.models.parts.base import Branch, ExtraLoss, Parts, Suppression
from mmped.models.parts.branches import DensityBranch, PartBoxBranch
from mmped.models.parts.repulsion import RepLoss
from mmped.models.parts.suppression import R2NMS, AdaptiveNMS

__all__ = [
    'R2NMS',
    'AdaptiveNMS',
    'Branch',
    'DensityBranch',
    'ExtraLoss',
    'PartBoxBranch',
    'Parts',
    'RepLoss',
    'Suppression',
]
