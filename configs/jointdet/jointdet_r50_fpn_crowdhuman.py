# The authors' recipe. It has not been run in full.
_base_ = [
    '../_base_/models/faster-rcnn_r50_fpn.py',
    '../_base_/datasets/crowdhuman.py',
    '../_base_/recipes/by_epoch.py',
]

first_stage = _base_.model.train_cfg.rcnn
stricter = dict(first_stage.assigner, pos_iou_thr=0.6, neg_iou_thr=0.6)
model = dict(
    rpn_head=dict(type='HeadRPNHead', anchor_generator=dict(scales=[2], ratios=[1.25])),
    roi_head=dict(type='JointRoIHead', num_stages=2, stage_loss_weights=[1, 1]),
    train_cfg=dict(rcnn=[first_stage, dict(first_stage, assigner=stricter)]),
)

train_dataloader = dict(sampler=dict(type='DefaultSampler'))
auto_scale_lr = dict(enable=False, base_batch_size=32)
optim_wrapper = dict(
    type='OptimWrapper', optimizer=dict(type='SGD', lr=0.04, momentum=0.9, weight_decay=1e-4)
)
param_scheduler = [
    dict(type='LinearLR', start_factor=0.001, by_epoch=False, end=500),
    dict(type='MultiStepLR', milestones=[16, 22]),
]
train_cfg = dict(type='EpochBasedTrainLoop', max_epochs=25)
