"""Safe checkpoint loading, and converters for other projects' checkpoints."""

from mmengine.runner import CheckpointLoader

from mmped.weights.conversion import Converter, convert_checkpoint
from mmped.weights.hf_detr import HF_DETR
from mmped.weights.iter_deformable_detr import ITER_DEFORMABLE_DETR
from mmped.weights.iter_e2edet import ITER_E2EDET
from mmped.weights.laformer import LAFORMER
from mmped.weights.loading import load_from_file
from mmped.weights.pedestron import PEDESTRON_CSP

CONVERTERS = {
    'pedestron-csp': PEDESTRON_CSP,
    'iter-e2edet': ITER_E2EDET,
    'iter-deformable-detr': ITER_DEFORMABLE_DETR,
    'hf-detr': HF_DETR,
    'laformer': LAFORMER,
}
for kind, converter in CONVERTERS.items():
    CheckpointLoader.register_scheme(f'{kind}:', converter.load, force=True)

__all__ = ['CONVERTERS', 'Converter', 'convert_checkpoint', 'load_from_file']
