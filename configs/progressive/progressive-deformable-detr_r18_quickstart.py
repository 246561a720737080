# Trains on generated crowds, on a CPU.
_base_ = [
    '../_base_/models/deformable-detr_r50.py',
    '../_base_/datasets/generated.py',
    '../_base_/recipes/queries_quickstart.py',
    '../_base_/default_runtime.py',
]

model = dict(
    progressive=dict(accept_score=0.7, neighbour_iou=0.4),
    num_queries=100,
    num_stages=4,
    num_encoder_layers=1,
    num_levels=3,
    num_heads=4,
    width=64,
    ffn_width=256,
    dropout=0.0,
    backbone=dict(
        depth=18,
        num_stages=3,
        strides=(1, 2, 2),
        dilations=(1, 1, 1),
        out_indices=(1, 2),
        init_cfg=dict(checkpoint='hf://timm/resnet18.tv_in1k'),
    ),
    neck=dict(in_channels=[128, 256], out_channels=64, num_outs=3, norm_cfg=dict(num_groups=8)),
)
train_dataloader = dict(batch_size=2)
