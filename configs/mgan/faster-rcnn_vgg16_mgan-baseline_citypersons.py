# The authors' base detector, under the paper's schedule as we recall it. It has not been run in
# full.
_base_ = [
    '../_base_/models/faster-rcnn_vgg16.py',
    '../_base_/datasets/citypersons.py',
    '../_base_/recipes/by_epoch.py',
]

# 11 anchors at scales from 4 to 80.
anchors = dict(ratios=[2.44], scales=[4 * 20 ** (step / 10) for step in range(11)])
model = dict(backbone=dict(dilation=1), rpn_head=dict(anchor_generator=anchors))

train_dataloader = dict(
    batch_size=1,
    sampler=dict(type='DefaultSampler'),
    dataset=dict(height=(50, None), visibility=(0.3, None), filter_cfg=dict(filter_empty_gt=True)),
)

auto_scale_lr = dict(enable=False, base_batch_size=1)
optim_wrapper = dict(type='OptimWrapper', optimizer=dict(type='Adam', lr=1e-4))
param_scheduler = [dict(type='MultiStepLR', milestones=[8])]
train_cfg = dict(type='EpochBasedTrainLoop', max_epochs=11)
