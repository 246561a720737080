"""DETR as Hugging Face's ``transformers`` saves it."""

from collections.abc import Mapping

import torch
from torch import Tensor

from mmped.weights.conversion import Converter
from mmped.weights.iter_deformable_detr import FFN

SHARED = {
    'self_attn': 'self_attn.attn',
    'self_attn_layer_norm': 'norms.0',
    'fc1': FFN['linear1'],
    'fc2': FFN['linear2'],
}
LAYERS = {
    'encoder': {**SHARED, 'final_layer_norm': 'norms.1'},
    'decoder': {
        **SHARED,
        'encoder_attn': 'cross_attn.attn',
        'encoder_attn_layer_norm': 'norms.1',
        'final_layer_norm': 'norms.2',
    },
}
BOX_LAYERS = ('reg_ffn.layers.0.0', 'reg_ffn.layers.1', 'fc_reg')


class _HuggingFaceDETR(Converter):
    def convert(self, weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
        ours = super().convert(weights)
        # PyTorch's attention keeps its three projections in one tensor.
        for query in [name for name in ours if '.q_proj.' in name]:
            names = [query.replace('q_proj', f'{part}_proj') for part in 'qkv']
            projections = [ours.pop(name) for name in names if name in ours]
            ours[query.replace('q_proj.', 'in_proj_')] = torch.cat(projections)
        return ours


HF_DETR = _HuggingFaceDETR(
    config='detr_r50_person.py',
    key='state_dict',
    rules=[
        (r'model\.backbone\.conv_encoder\.model\.', 'backbone.'),
        (r'model\.input_projection\.', 'neck.convs.0.conv.'),
        (r'model\.query_position_embeddings\.', 'query_embedding.'),
        (r'model\.decoder\.layernorm\.', 'decoder.post_norm.'),
        *(
            (rf'model\.{part}\.layers\.(\d+)\.{theirs}\.', rf'{part}.layers.\1.{ours}.')
            for part, names in LAYERS.items()
            for theirs, ours in names.items()
        ),
        (r'class_labels_classifier\.', 'bbox_head.fc_cls.'),
        *(
            (rf'bbox_predictor\.layers\.{i}\.', f'bbox_head.{ours}.')
            for i, ours in enumerate(BOX_LAYERS)
        ),
    ],
)
