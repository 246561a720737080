"""Crowd methods as parts that plug into any of mmped's heads. ``base`` states the contract."""

from mmped.models.parts.aggregation import AggLoss
from mmped.models.parts.base import Branch, ExtraLoss, Parts, RoIModulator, Suppression
from mmped.models.parts.branches import DensityBranch, PartBoxBranch
from mmped.models.parts.channel_attention import (
    BoxGuidedAttention,
    PartGuidedAttention,
    SelfGuidedAttention,
)
from mmped.models.parts.keypoints import KeypointBranch
from mmped.models.parts.masks import HeadMaskLoss, MaskGuidedAttention, OcclusionSensitiveLoss
from mmped.models.parts.part_pooling import OcclusionAwarePooling
from mmped.models.parts.repulsion import RepLoss
from mmped.models.parts.suppression import R2NMS, AdaptiveNMS, JointNMS

__all__ = [
    'R2NMS',
    'AdaptiveNMS',
    'AggLoss',
    'BoxGuidedAttention',
    'Branch',
    'DensityBranch',
    'ExtraLoss',
    'HeadMaskLoss',
    'JointNMS',
    'KeypointBranch',
    'MaskGuidedAttention',
    'OcclusionAwarePooling',
    'OcclusionSensitiveLoss',
    'PartBoxBranch',
    'PartGuidedAttention',
    'Parts',
    'RepLoss',
    'RoIModulator',
    'SelfGuidedAttention',
    'Suppression',
]
