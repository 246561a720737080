"""Detectors and their parts. Importing this registers them with MMDetection."""

from mmped.models.backbones import FoldedResNet
from mmped.models.dense_heads.csp_head import CSPHead
from mmped.models.detectors.csp import CSP
from mmped.models.lean_fpn import LeanFPN
from mmped.models.losses.centre_loss import CentreFocalLoss
from mmped.models.necks.csp_neck import CSPNeck
from mmped.models.progressive import PedDeformableDETR, PedDINO, PedSparseRCNN
from mmped.models.roi_extractor import GatherRoIExtractor

__all__ = [
    'CSP',
    'CSPHead',
    'CSPNeck',
    'CentreFocalLoss',
    'FoldedResNet',
    'GatherRoIExtractor',
    'LeanFPN',
    'PedDINO',
    'PedDeformableDETR',
    'PedSparseRCNN',
]
