# The baseline on generated crowds, for a CPU.
_base_ = [
    '../_base_/models/sparse-rcnn_r18.py',
    '../_base_/datasets/generated.py',
    '../_base_/recipes/queries_quickstart.py',
    '../_base_/default_runtime.py',
]

# These people are small, so the coarsest level is left out. Their labels pass the image's edge.
model = dict(
    backbone=dict(num_stages=3, strides=(1, 2, 2), dilations=(1, 1, 1), out_indices=(0, 1, 2)),
    neck=dict(in_channels=[64, 128, 256], num_outs=3),
    strides=(4, 8, 16),
    test_cfg=dict(clip=False),
)
train_dataloader = dict(batch_size=2, dataset=dict(crowd_cfg=dict(images=3000)))
val_dataloader = dict(dataset=dict(crowd_cfg=dict(images=500)))
test_dataloader = val_dataloader

# Training stops three quarters of the way down the cosine.
param_scheduler = [
    dict(type='LinearLR', start_factor=0.05, by_epoch=False, end=100),
    dict(type='CosineAnnealingLR', by_epoch=False, begin=100, T_max=9900),
]
train_cfg = dict(max_iters=7500, val_interval=2500)
