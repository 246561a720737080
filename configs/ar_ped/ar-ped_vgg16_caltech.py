# The authors' recipe for the RPN, during which the crop classifier learns too. It has not been
# trained in full.
_base_ = [
    '../_base_/models/ar-ped_vgg16.py',
    '../_base_/datasets/caltech_720.py',
    '../_base_/default_runtime.py',
]

train_dataloader = dict(batch_size=1)

auto_scale_lr = dict(enable=False, base_batch_size=1)
optim_wrapper = dict(
    type='OptimWrapper',
    optimizer=dict(type='SGD', lr=1e-3, momentum=0.9, weight_decay=5e-4),
    clip_grad=dict(max_norm=35),
)
param_scheduler = [dict(type='MultiStepLR', by_epoch=False, milestones=[60000])]
train_cfg = dict(type='IterBasedTrainLoop', max_iters=110000, val_interval=10000)
