"""Detectors for occluded people that change control flow, and so are not parts."""

from mmped.models.occlusion.bibox import BiBoxRoIHead, DropoutBBoxHead
from mmped.models.occlusion.crop_classifier import CropClassifier
from mmped.models.occlusion.head_rpn import DoubleAnchorRPN, HeadRPNHead
from mmped.models.occlusion.jointdet import JointRoIHead
from mmped.models.occlusion.semantic_part import PartCropClassifier, SemanticPartRCNN

__all__ = [
    'BiBoxRoIHead',
    'CropClassifier',
    'DoubleAnchorRPN',
    'DropoutBBoxHead',
    'HeadRPNHead',
    'JointRoIHead',
    'PartCropClassifier',
    'SemanticPartRCNN',
]
