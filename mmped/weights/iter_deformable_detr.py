"""The progressive Deformable DETR checkpoints of zyayoung/Iter-Deformable-DETR."""

from mmped.weights.conversion import Converter
from mmped.weights.iter_e2edet import RELATION

FFN = {'linear1': 'ffn.layers.0.0', 'linear2': 'ffn.layers.1'}
LAYERS = {
    'encoder': {'self_attn': 'self_attn', 'norm1': 'norms.0', 'norm2': 'norms.1', **FFN},
    # Their decoder runs norm2 first.
    'decoder': {
        'self_attn': 'self_attn.attn',
        'norm2': 'norms.0',
        'cross_attn': 'cross_attn',
        'norm1': 'norms.1',
        'norm3': 'norms.2',
        **FFN,
    },
}
PROJECTIONS = ('convs.0', 'convs.1', 'convs.2', 'extra_convs.0')

ITER_DEFORMABLE_DETR = Converter(
    config='progressive-deformable-detr_r50_crowdhuman.py',
    key='model',
    rules=[
        (r'backbone\.0\.body\.', 'backbone.'),
        *(
            (rf'input_proj\.{level}\.{i}\.', f'neck.{projection}.{layer}.')
            for level, projection in enumerate(PROJECTIONS)
            for i, layer in enumerate(('conv', 'gn'))
        ),
        (r'query_embed\.', 'query_embedding.'),
        (r'transformer\.level_embed', 'level_embed'),
        (r'transformer\.reference_points\.', 'reference_points_fc.'),
        # The branches are saved twice.
        (r'transformer\.decoder\.(class|bbox)_embed\.', None),
        (r'class_embed\.', 'bbox_head.cls_branches.'),
        *(
            (rf'bbox_embed\.(\d)\.layers\.{i}\.', rf'bbox_head.reg_branches.\1.{2 * i}.')
            for i in range(3)
        ),
        *(
            (rf'transformer\.decoder\.layers\.5\.aps\.{theirs}\.', f'refiner.relation.{ours}.')
            for theirs, ours in RELATION.items()
        ),
        *(
            (rf'transformer\.{part}\.layers\.(\d)\.{theirs}\.', rf'{part}.layers.\1.{ours}.')
            for part, names in LAYERS.items()
            for theirs, ours in names.items()
        ),
    ],
)
