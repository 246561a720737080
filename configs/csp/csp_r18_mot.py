# Learns a few hundred labelled frames in minutes on a CPU. Copy it for your own data.
_base_ = [
    '../_base_/models/csp_r18.py',
    '../_base_/datasets/mot.py',
    '../_base_/default_runtime.py',
]

train_pipeline = [
    dict(type='LoadImageFromFile'),
    dict(type='LoadPedAnnotations'),
    dict(
        type='RandomCropOrPaste',
        size=(256, 320),
        base_size=(640, 384),
        ratio_range=(0.75, 1.25),
        min_width=4,
        min_area=0.2,
        clip=False,
    ),
    dict(type='RandomValueGain', gain=(0.7, 1.4)),
    dict(type='RandomFlip', prob=0.5),
    dict(type='PackPedInputs'),
]
train_dataloader = dict(batch_size=4, dataset=dict(pipeline=train_pipeline))

auto_scale_lr = dict(enable=False, base_batch_size=4)
optim_wrapper = dict(
    type='OptimWrapper',
    optimizer=dict(type='AdamW', lr=2e-3, weight_decay=0.05, fused=True),
    paramwise_cfg=dict(custom_keys=dict(backbone=dict(lr_mult=0.2))),
)
param_scheduler = [
    dict(type='LinearLR', start_factor=0.05, by_epoch=False, end=30),
    dict(type='CosineAnnealingLR', by_epoch=False, begin=30),
]
train_cfg = dict(type='IterBasedTrainLoop', max_iters=1100, val_interval=1100)
default_hooks = dict(checkpoint=dict(interval=200))
randomness = dict(seed=0)
