"""Detectors and their parts. Importing this registers them with MMDetection."""

from mmped.models import baselines, occlusion, scale
from mmped.models.backbones import FoldedResNet
from mmped.models.backbones.vgg import VGG16Stride8
from mmped.models.dense_heads.csp_head import CSPHead
from mmped.models.dense_heads.ped_heads import PedFCOSHead, PedRetinaHead, PedRPNHead
from mmped.models.detectors.csp import CSP
from mmped.models.lean_fpn import LeanFPN
from mmped.models.losses.centre_loss import CentreFocalLoss
from mmped.models.necks.csp_neck import CSPNeck
from mmped.models.paired import PairedAssigner, PairedDeltaBranch, PairedRoIExtractor, PairedRoIHead
from mmped.models.parts import R2NMS, AdaptiveNMS, DensityBranch, PartBoxBranch, RepLoss
from mmped.models.progressive import PedDeformableDETR, PedDINO, PedSparseRCNN
from mmped.models.roi_extractor import GatherRoIExtractor
from mmped.models.roi_heads.ped_roi_heads import PedCascadeRoIHead, PedRoIHead
from mmped.models.tll import TLL, ClipDataPreprocessor, TemporalTLL, TLLHead

__all__ = [
    'CSP',
    'R2NMS',
    'TLL',
    'AdaptiveNMS',
    'CSPHead',
    'CSPNeck',
    'CentreFocalLoss',
    'ClipDataPreprocessor',
    'DensityBranch',
    'FoldedResNet',
    'GatherRoIExtractor',
    'LeanFPN',
    'PairedAssigner',
    'PairedDeltaBranch',
    'PairedRoIExtractor',
    'PairedRoIHead',
    'PartBoxBranch',
    'PedCascadeRoIHead',
    'PedDINO',
    'PedDeformableDETR',
    'PedFCOSHead',
    'PedRPNHead',
    'PedRetinaHead',
    'PedRoIHead',
    'PedSparseRCNN',
    'RepLoss',
    'TLLHead',
    'TemporalTLL',
    'VGG16Stride8',
    'baselines',
    'occlusion',
    'scale',
]
