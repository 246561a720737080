"""Makes ``import mmped`` enough for a config, without importing torch.

Our classes register in MMDetection's registries, which need torch. Until one is wanted, a
stand-in of the same name waits in the matching root registry of mmengine, which needs none.
"""

import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from mmped.garbage import without_collecting
from mmped.stack import require_stack

PACKAGES = (
    'datasets',
    'engine',
    'models',
    'trajectory.dataset',
    'trajectory.evaluator',
    'trajectory.laformer',
    'weights',
)

# A test holds this table to the decorators.
NAMES: dict[str, tuple[str, ...]] = {
    'DATASETS': ('GeneratedCrowdDataset', 'PedDataset', 'SceneDataset'),
    'HOOKS': (
        'BroadcastBuffersHook',
        'FiniteLossHook',
        'ForecastVisualizationHook',
        'SafeCheckpointHook',
        'SecondStageHook',
    ),
    'METRICS': ('ForecastMetric', 'PedMetric'),
    'MODELS': (
        'ALFHead',
        'ALFNeck',
        'ALFNet',
        'ARPed',
        'ARPedHead',
        'AdaptiveNMS',
        'AggLoss',
        'BiBoxRoIHead',
        'BoxGuidedAttention',
        'CSP',
        'CSPHead',
        'CSPNeck',
        'CentreFocalLoss',
        'ClipDataPreprocessor',
        'ContextRoIExtractor',
        'CropClassifier',
        'DensityBranch',
        'DoubleAnchorRPN',
        'DropoutBBoxHead',
        'FilledBoxCascadeRoIHead',
        'FoldedResNet',
        'GatherRoIExtractor',
        'GroundProposer',
        'GroundRPNHead',
        'HeadMaskLoss',
        'HeadRPNHead',
        'JointNMS',
        'JointRoIHead',
        'KeypointBranch',
        'LAformer',
        'LeanFPN',
        'MSCNNNeck',
        'MSCNNProposalHead',
        'MaskGuidedAttention',
        'OcclusionAwarePooling',
        'OcclusionSensitiveLoss',
        'PairedDeltaBranch',
        'PairedRoIExtractor',
        'PairedRoIHead',
        'PartBoxBranch',
        'PartCropClassifier',
        'PartGuidedAttention',
        'PartVisibilityBranch',
        'PedCascadeRoIHead',
        'PedCenterNetHead',
        'PedCornerHead',
        'PedCrowdDetBBoxHead',
        'PedCrowdDetRoIHead',
        'PedDINO',
        'PedDeformableDETR',
        'PedFCOSHead',
        'PedRPNHead',
        'PedRetinaHead',
        'PedRoIHead',
        'PedSSDHead',
        'PedSparseRCNN',
        'R2NMS',
        'RepLoss',
        'ScaleAwareRoIHead',
        'SelfGuidedAttention',
        'SemanticPartRCNN',
        'SubsetDETRHead',
        'TLL',
        'TLLHead',
        'TemporalTLL',
        'TwinNeck',
        'UpsamplingRoIExtractor',
        'VGG16Blocks',
        'VGG16Stride8',
    ),
    'OPTIM_WRAPPERS': ('CpuAmpOptimWrapper',),
    'RUNNERS': ('PedRunner',),
    'TASK_UTILS': ('BestBoxesAssigner', 'PairedAssigner', 'UprightAnchorGenerator'),
    'TRANSFORMS': (
        'ClipPipeline',
        'LoadImageFromCache',
        'LoadImageFromSeq',
        'LoadPedAnnotations',
        'PackCityscapesDepthInputs',
        'PackDepthInputs',
        'PackPedInputs',
        'RandomCropOrPaste',
        'RandomValueGain',
        'SimulatedOcclusion',
    ),
}


@without_collecting()
def register_all() -> None:
    """Import every part of mmped that a config can name."""
    require_stack()
    for package in PACKAGES:
        import_module(f'mmped.{package}')


class StandIn:
    """Behaves as the registered class of that name, which it imports on first use."""

    def __init__(self, registry: str, name: str) -> None:
        self._registry = registry
        self.__name__ = name

    def _load(self) -> Any:
        register_all()
        return getattr(import_module('mmdet.registry'), self._registry).module_dict[self.__name__]

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._load()(*args, **kwargs)

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith('_'):
            raise AttributeError(attribute)
        return getattr(self._load(), attribute)


def announce() -> None:
    """Register the stand-ins, where mmengine is installed."""
    # Our own commands call register_all() when they need to, and start faster without mmengine.
    in_command = Path(sys.argv[0]).stem == 'mmped' or sys.orig_argv[1:3] == ['-m', 'mmped']
    if in_command or find_spec('mmengine') is None:
        return
    roots = import_module('mmengine.registry')
    for registry, names in NAMES.items():
        for name in names:
            getattr(roots, registry).register_module(name, True, StandIn(registry, name))
    # With torch loaded there is nothing to wait for, and a config that names none of our
    # classes still gets the checkpoint loaders.
    if 'mmengine.runner' in sys.modules:
        import_module('mmped.weights.loading')
