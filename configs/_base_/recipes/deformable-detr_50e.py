# Deformable DETR's schedule.
_base_ = './by_epoch.py'

auto_scale_lr = dict(enable=False, base_batch_size=8)
slower = ('backbone', 'reference_points', 'sampling_offsets')
optim_wrapper = dict(
    type='OptimWrapper',
    optimizer=dict(type='AdamW', lr=2e-4, weight_decay=1e-4, fused=True),
    clip_grad=dict(max_norm=0.1),
    paramwise_cfg=dict(custom_keys={name: dict(lr_mult=0.1) for name in slower}),
)
param_scheduler = [dict(type='MultiStepLR', milestones=[40], gamma=0.1)]
train_cfg = dict(type='EpochBasedTrainLoop', max_epochs=50, val_interval=1)
