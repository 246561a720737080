# The schedule is our choice. It has not been run in full.
_base_ = [
    '../_base_/models/faster-rcnn_vgg16.py',
    '../_base_/datasets/citypersons.py',
    '../_base_/default_runtime.py',
]

train_dataloader = dict(
    batch_size=1,
    dataset=dict(height=(50, None), visibility=(0.3, None), filter_cfg=dict(filter_empty_gt=True)),
)

# 4 GPUs of 1 image.
auto_scale_lr = dict(enable=False, base_batch_size=4)
optim_wrapper = dict(
    type='OptimWrapper',
    optimizer=dict(type='SGD', lr=0.002, momentum=0.9, weight_decay=5e-4),
    clip_grad=dict(max_norm=35),
)
param_scheduler = [
    dict(type='LinearLR', start_factor=0.001, by_epoch=False, end=500),
    dict(type='MultiStepLR', by_epoch=False, milestones=[20000]),
]
train_cfg = dict(type='IterBasedTrainLoop', max_iters=30000, val_interval=2000)
