"""Safe checkpoint loading, and converters for other projects' checkpoints."""

from mmped.weights.conversion import Converter, convert_checkpoint
from mmped.weights.iter_deformable_detr import ITER_DEFORMABLE_DETR
from mmped.weights.iter_e2edet import ITER_E2EDET
from mmped.weights.loading import load_from_file
from mmped.weights.pedestron import PEDESTRON_CSP

CONVERTERS = {
    'pedestron-csp': PEDESTRON_CSP,
    'iter-e2edet': ITER_E2EDET,
    'iter-deformable-detr': ITER_DEFORMABLE_DETR,
}

__all__ = ['CONVERTERS', 'Converter', 'convert_checkpoint', 'load_from_file']
