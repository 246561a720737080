# Learns the MOTChallenge frames in minutes on a CPU.
_base_ = [
    '../_base_/models/sparse-rcnn_r18.py',
    '../_base_/datasets/mot.py',
    '../_base_/default_runtime.py',
]

# These labels go past the image's edge, so predictions do too.
model = dict(progressive=dict(accept_score=0.7, neighbour_iou=0.4), test_cfg=dict(clip=False))

auto_scale_lr = dict(enable=False, base_batch_size=2)
optim_wrapper = dict(
    type='OptimWrapper',
    optimizer=dict(type='AdamW', lr=4e-4, weight_decay=1e-4, fused=True),
    clip_grad=dict(max_norm=1.0),
    paramwise_cfg=dict(custom_keys=dict(backbone=dict(lr_mult=0.25))),
)
param_scheduler = [
    dict(type='LinearLR', start_factor=0.05, by_epoch=False, end=100),
    dict(type='CosineAnnealingLR', by_epoch=False, begin=100),
]
train_cfg = dict(type='IterBasedTrainLoop', max_iters=1500, val_interval=500)
default_hooks = dict(checkpoint=dict(interval=500))
