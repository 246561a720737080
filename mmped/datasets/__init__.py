"""Datasets and transforms for MMDetection."""

from mmped.datasets.augmentation import RandomCropOrPaste, RandomValueGain
from mmped.datasets.clips import ClipPipeline
from mmped.datasets.dataset import PedDataset
from mmped.datasets.decoded import LoadImageFromCache
from mmped.datasets.depth import PackCityscapesDepthInputs, PackDepthInputs
from mmped.datasets.generated import GeneratedCrowdDataset
from mmped.datasets.loading import LoadPedAnnotations, PackPedInputs
from mmped.datasets.occlusion import SimulatedOcclusion
from mmped.datasets.seq import LoadImageFromSeq

__all__ = [
    'ClipPipeline',
    'GeneratedCrowdDataset',
    'LoadImageFromCache',
    'LoadImageFromSeq',
    'LoadPedAnnotations',
    'PackCityscapesDepthInputs',
    'PackDepthInputs',
    'PackPedInputs',
    'PedDataset',
    'RandomCropOrPaste',
    'RandomValueGain',
    'SimulatedOcclusion',
]
