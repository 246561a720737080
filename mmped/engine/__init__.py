"""What mmped adds to MMEngine's training loop."""

from mmped.engine.checkpoints import SafeCheckpointHook
from mmped.engine.distributed import BroadcastBuffersHook
from mmped.engine.divergence import FiniteLossHook
from mmped.engine.forecast_pictures import ForecastVisualizationHook
from mmped.engine.metric import PedMetric
from mmped.engine.precision import CpuAmpOptimWrapper
from mmped.engine.runner import PedRunner

__all__ = [
    'BroadcastBuffersHook',
    'CpuAmpOptimWrapper',
    'FiniteLossHook',
    'ForecastVisualizationHook',
    'PedMetric',
    'PedRunner',
    'SafeCheckpointHook',
]
