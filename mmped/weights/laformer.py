"""The checkpoints of LAformer's authors."""

import re
from collections.abc import Mapping

import torch
from torch import Tensor

from mmped.weights.conversion import Converter

# Their block is a linear layer and a norm; ours numbers the two.
BLOCKS = {
    r'encoder\.point_level_sub_graph\.layer_0': 'track_encoder.embed',
    r'encoder\.point_level_sub_graph\.layer_0_again': 'track_encoder.mix',
    r'encoder\.point_level_sub_graph_lane\.layer_0': 'lane_encoder.embed',
    r'encoder\.point_level_sub_graph_lane\.layer_0_again': 'lane_encoder.mix',
    r'decoder\.dense_lane_decoder\.mlp': 'lane_scoring.hidden',
    r'decoder\.proj_topk': 'lane_scoring.embed_best',
    r'decoder\.trajectory_refinement\.MLP': 'refinement.embed',
    r'decoder\.trajectory_refinement\.MLP_2': 'refinement.mix',
}
MODULES = {
    r'encoder\.point_level_sub_graph\.GRU': 'track_encoder.gru',
    r'encoder\.point_level_sub_graph_lane\.GRU': 'lane_encoder.gru',
    r'encoder\.laneGCN_A2L\.layers': 'lane_fusion',
    r'encoder\.laneGCN_L2A\.layers': 'track_fusion',
    r'decoder\.dense_label_cross_attention\.layers\.0': 'lane_scoring.look_at_target',
    r'decoder\.aggregation_cross_att\.layers\.0': 'lane_scoring.look_at_best',
    r'decoder\.dense_lane_decoder\.fc': 'lane_scoring.score',
    r'decoder\.multihead_proj_global': 'decoder.split',
    r'decoder\.pi': 'decoder.logit',
    r'decoder\.aggregate_global_z': 'decoder.add_latent',
    r'decoder\.loc': 'decoder.location',
    r'decoder\.trajectory_refinement\.gru': 'refinement.gru',
    r'decoder\.trajectory_refinement\.loc_delta': 'refinement.offset',
}
UNUSED = (
    r'encoder\.point_level_sub_graph(_lane)?\.layers\.',
    r'encoder\.point_level_cross_attention\.',
    r'global_graph\.global_graph2?\.key\.bias',
)
ONE_KEY = ('lane_scoring.look_at_target.cross_attn', 'lane_scoring.look_at_best.self_attn')


class _LAformerConverter(Converter):
    def convert(self, weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
        renamed, ours = super().convert(weights), {}
        for name, tensor in renamed.items():
            name = name.replace('multihead_attn', 'cross_attn').replace('out_proj', 'out')
            if packed := re.fullmatch(r'(.+)\.in_proj_(weight|bias)', name):
                layer, kind = packed.groups()
                for part, piece in zip(('query', 'key', 'value'), tensor.chunk(3), strict=False):
                    # A softmax ignores the keys' bias, and with one key everything.
                    if part == 'value' or (
                        layer not in ONE_KEY and (part, kind) != ('key', 'bias')
                    ):
                        ours[f'{layer}.{part}.{kind}'] = piece.clone()
            elif head := re.fullmatch(r'global_graph\.global_graph\.(.+)', name):
                second = renamed.get(f'global_graph.global_graph2.{head[1]}', tensor[:0])
                ours[f'global_graph.{head[1]}'] = torch.cat([tensor, second])
            elif not name.startswith('global_graph.global_graph2.'):
                ours[name] = tensor
        ours['stage'] = torch.tensor(2 if 'refinement.gru.bias_ih_l0' in ours else 1)
        return ours


LAFORMER = _LAformerConverter(
    config='laformer_k5_released_nuscenes.py',
    key='state_dict',
    rules=[
        *((pattern, None) for pattern in UNUSED),
        *((rf'{theirs}\.linear\.', f'{ours}.0.') for theirs, ours in BLOCKS.items()),
        *((rf'{theirs}\.layer_norm\.', f'{ours}.1.') for theirs, ours in BLOCKS.items()),
        *((rf'{theirs}\.', f'{ours}.') for theirs, ours in MODULES.items()),
    ],
)
