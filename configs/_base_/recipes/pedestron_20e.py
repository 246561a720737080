# Pedestron's schedule, for 8 GPUs of 2 images.
_base_ = './by_epoch.py'

auto_scale_lr = dict(enable=False, base_batch_size=16)
optim_wrapper = dict(
    type='OptimWrapper',
    optimizer=dict(type='SGD', lr=0.02, momentum=0.9, weight_decay=1e-4),
    clip_grad=dict(max_norm=35),
)
param_scheduler = [
    dict(type='LinearLR', start_factor=1 / 3, by_epoch=False, end=500),
    dict(type='CosineAnnealingLR', T_max=20, convert_to_iter_based=True),
]
train_cfg = dict(type='EpochBasedTrainLoop', max_epochs=20, val_interval=1)
# Validation and checkpoints use a moving average of the weights.
custom_hooks = [dict(type='EMAHook', momentum=0.001, update_buffers=True)]

pedestron_pipeline = [
    dict(type='LoadImageFromFile'),
    dict(type='LoadPedAnnotations'),
    dict(
        type='MinIoURandomCrop',
        min_ious=(0.1, 0.3, 0.5, 0.7, 0.9),
        min_crop_size=0.1,
        bbox_clip_border=False,
    ),
    dict(type='PhotoMetricDistortion', brightness_delta=180),
    dict(
        type='RandomResize',
        scale=[(1216, 608), (2048, 1024)],
        keep_ratio=True,
        clip_object_border=False,
    ),
    dict(type='RandomFlip', prob=0.5),
    dict(type='PackPedInputs'),
]
