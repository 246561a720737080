# Our choice for CrowdHuman: 30 passes over the 15,000 images. It has not been run in full.
_base_ = ['../datasets/crowdhuman.py', '../default_runtime.py']

# 8 GPUs of 2 images.
auto_scale_lr = dict(enable=False, base_batch_size=16)
optim_wrapper = dict(
    type='OptimWrapper', optimizer=dict(type='SGD', lr=0.02, momentum=0.9, weight_decay=1e-4)
)
param_scheduler = [
    dict(type='LinearLR', start_factor=0.001, by_epoch=False, end=500),
    dict(type='MultiStepLR', by_epoch=False, milestones=[22500, 25312]),
]
train_cfg = dict(type='IterBasedTrainLoop', max_iters=28125, val_interval=1875)
