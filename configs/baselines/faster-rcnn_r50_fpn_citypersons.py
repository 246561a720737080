# The schedule is our choice. It has not been run in full.
_base_ = [
    '../_base_/models/faster-rcnn_r50_fpn.py',
    '../_base_/datasets/citypersons.py',
    '../_base_/default_runtime.py',
]

train_dataloader = dict(batch_size=1, dataset=dict(filter_cfg=dict(filter_empty_gt=True)))

# 8 GPUs of 1 image.
auto_scale_lr = dict(enable=False, base_batch_size=8)
optim_wrapper = dict(
    type='OptimWrapper', optimizer=dict(type='SGD', lr=0.01, momentum=0.9, weight_decay=1e-4)
)
param_scheduler = [
    dict(type='LinearLR', start_factor=0.001, by_epoch=False, end=500),
    dict(type='MultiStepLR', by_epoch=False, milestones=[9000]),
]
train_cfg = dict(type='IterBasedTrainLoop', max_iters=12000, val_interval=1000)
