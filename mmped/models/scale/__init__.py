"""Detectors that refine in steps, or that treat near and far people apart."""

from mmped.models.scale.alfnet import ALFHead, ALFNeck, ALFNet
from mmped.models.scale.anchors import BestBoxesAssigner, UprightAnchorGenerator
from mmped.models.scale.ar_ped import ARPed, ARPedHead
from mmped.models.scale.ground import GroundProposer
from mmped.models.scale.ms_cnn import ContextRoIExtractor, MSCNNNeck, MSCNNProposalHead
from mmped.models.scale.pedestron import FilledBoxCascadeRoIHead
from mmped.models.scale.saf_rcnn import ScaleAwareRoIHead, TwinNeck
from mmped.models.scale.vgg_blocks import VGG16Blocks
from mmped.models.scale.w3net_style import GroundRPNHead, PartVisibilityBranch

__all__ = [
    'ALFHead',
    'ALFNeck',
    'ALFNet',
    'ARPed',
    'ARPedHead',
    'BestBoxesAssigner',
    'ContextRoIExtractor',
    'FilledBoxCascadeRoIHead',
    'GroundProposer',
    'GroundRPNHead',
    'MSCNNNeck',
    'MSCNNProposalHead',
    'PartVisibilityBranch',
    'ScaleAwareRoIHead',
    'TwinNeck',
    'UprightAnchorGenerator',
    'VGG16Blocks',
]
