# A Sparse R-CNN small enough to train on a CPU, for short schedules.
_base_ = './sparse-rcnn_r50.py'

model = dict(
    num_queries=100,
    num_stages=4,
    width=64,
    num_heads=4,
    ffn_width=256,
    dynamic_width=16,
    proposals='spread',
    backbone=dict(depth=18, init_cfg=dict(checkpoint='hf://timm/resnet18.tv_in1k')),
    neck=dict(in_channels=[64, 128, 256, 512], out_channels=64),
)
