# The baseline. The authors released no COCO recipe; this is MMDetection's 3x one with crops.
_base_ = [
    '../_base_/models/sparse-rcnn_r50.py',
    '../_base_/datasets/coco.py',
    '../_base_/recipes/by_epoch.py',
]

model = dict(num_classes=80, num_queries=300)

auto_scale_lr = dict(enable=False, base_batch_size=16)
optim_wrapper = dict(
    type='OptimWrapper',
    optimizer=dict(type='AdamW', lr=2.5e-5, weight_decay=1e-4, fused=True),
    clip_grad=dict(max_norm=1.0),
)
param_scheduler = [
    dict(type='LinearLR', start_factor=0.001, by_epoch=False, end=500),
    dict(type='MultiStepLR', milestones=[27, 33], gamma=0.1),
]
train_cfg = dict(type='EpochBasedTrainLoop', max_epochs=36, val_interval=1)
default_hooks = dict(checkpoint=dict(save_best='ped/coco_ap', rule='greater'))
