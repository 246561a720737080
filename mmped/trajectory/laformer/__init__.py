"""LAformer. Shapes: B scenes, D wide, S lane slices, K modes, T future steps."""

from mmped.trajectory.laformer.model import LAformer
from mmped.trajectory.laformer.stages import SecondStageHook

__all__ = ['LAformer', 'SecondStageHook']
