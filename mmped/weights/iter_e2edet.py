"""The progressive Sparse R-CNN checkpoints of megvii-research/Iter-E2EDET."""

from collections.abc import Mapping

from torch import Tensor

from mmped.weights.conversion import Converter

# Both of the authors' repositories name the relation extractor's layers so.
RELATION = {
    'linear1': 'query.0',
    'linear2': 'query.2',
    'linear3': 'pair.0',
    'linear4': 'pair.2',
    'linear5': 'fuse.0',
}
STAGE = {
    'self_attn': 'attention.attn',
    'norm1': 'attention_norm',
    'inst_interact.dynamic_layer': 'instance_interactive_conv.dynamic_layer',
    'inst_interact.norm1': 'instance_interactive_conv.norm_in',
    'inst_interact.norm2': 'instance_interactive_conv.norm_out',
    'inst_interact.out_layer': 'instance_interactive_conv.fc_layer',
    'inst_interact.norm3': 'instance_interactive_conv.fc_norm',
    'norm2': 'instance_interactive_conv_norm',
    'linear1': 'ffn.layers.0.0',
    'linear2': 'ffn.layers.1',
    'norm3': 'ffn_norm',
    'cls_module': 'cls_fcs',
    'class_logits': 'fc_cls',
    'reg_module': 'reg_fcs',
    'bboxes_delta': 'fc_reg',
}
RESNET_BLOCK = {
    r'conv(\d)\.norm': r'bn\2',
    r'conv(\d)': r'conv\2',
    r'shortcut\.norm': 'downsample.1',
    'shortcut': 'downsample.0',
}
EMBEDDING = 'refiner.embedding.weight'


class _IterE2EDET(Converter):
    def convert(self, weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
        ours = super().convert(weights)
        if EMBEDDING in ours:
            # The table has room for four progressive stages, and the one that exists is first.
            ours[EMBEDDING] = ours[EMBEDDING].chunk(4, -1)[0].clone()
        return ours


ITER_E2EDET = _IterE2EDET(
    config='progressive-sparse-rcnn_r50_500q_crowdhuman.py',
    key='model',
    rules=[
        (r'backbone\.bottom_up\.stem\.conv1\.norm\.', 'backbone.bn1.'),
        (r'backbone\.bottom_up\.stem\.conv1\.', 'backbone.conv1.'),
        *(
            (
                rf'backbone\.bottom_up\.res{i + 1}\.(\d+)\.{theirs}\.',
                rf'backbone.layer{i}.\1.{ours}.',
            )
            for i in (1, 2, 3, 4)
            for theirs, ours in RESNET_BLOCK.items()
        ),
        *((rf'backbone\.fpn_lateral{i + 2}\.', f'neck.lateral_convs.{i}.conv.') for i in range(4)),
        *((rf'backbone\.fpn_output{i + 2}\.', f'neck.fpn_convs.{i}.conv.') for i in range(4)),
        (r'init_proposal_boxes\.', 'rpn_head.init_proposal_bboxes.'),
        (r'init_proposal_features\.', 'rpn_head.init_proposal_features.'),
        (r'auxi_proposal_features\.weight', EMBEDDING),
        # Built but never run: a sixth ordinary stage, and the progressive stage's box branch.
        (r'head\.head_series\.5\.', None),
        (r'head\.iter_series\.0\.(reg_module|bboxes_delta)\.', None),
        *(
            (rf'head\.iter_series\.0\.relation_net\.{theirs}\.', f'refiner.relation.{ours}.')
            for theirs, ours in RELATION.items()
        ),
        *(
            (rf'head\.iter_series\.0\.{theirs}\.', f'roi_head.bbox_head.5.{ours}.')
            for theirs, ours in STAGE.items()
        ),
        *(
            (rf'head\.head_series\.(\d)\.{theirs}\.', rf'roi_head.bbox_head.\1.{ours}.')
            for theirs, ours in STAGE.items()
        ),
    ],
)
