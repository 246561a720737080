# The authors' second stage, after ms-cnn-proposals_vgg16_caltech. It has not been trained in full.
_base_ = [
    '../_base_/models/ms-cnn_vgg16.py',
    '../_base_/datasets/caltech_720.py',
    '../_base_/default_runtime.py',
]

load_from = 'work_dirs/ms-cnn-proposals_vgg16_caltech/iter_10000.pth'
train_dataloader = dict(batch_size=4)

auto_scale_lr = dict(enable=False, base_batch_size=4)
optim_wrapper = dict(
    type='OptimWrapper', optimizer=dict(type='SGD', lr=2e-4, momentum=0.9, weight_decay=5e-4)
)
param_scheduler = [dict(type='MultiStepLR', by_epoch=False, milestones=[10000, 20000])]
train_cfg = dict(type='IterBasedTrainLoop', max_iters=25000, val_interval=2500)
