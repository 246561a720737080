"""Functions over bare tensors."""

from mmped.ops.suppression import (
    adaptive_nms,
    greedy_nms,
    joint_nms,
    r2nms,
    set_nms,
    soft_adaptive_nms,
)

__all__ = ['adaptive_nms', 'greedy_nms', 'joint_nms', 'r2nms', 'set_nms', 'soft_adaptive_nms']
