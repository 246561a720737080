# Whole in itself, as a user's own config is. Paths are relative to this folder.
custom_imports = dict(imports=['mmped'])
default_scope = 'mmdet'
model = dict(
    type='CSP',
    data_preprocessor=dict(
        type='DetDataPreprocessor', mean=[128] * 3, std=[64] * 3, pad_size_divisor=16
    ),
    backbone=dict(
        type='FoldedResNet',
        depth=18,
        base_channels=2,
        num_stages=3,
        strides=(1, 2, 2),
        dilations=(1, 1, 1),
        out_indices=(1, 2),
        norm_eval=False,
    ),
    neck=dict(type='CSPNeck', in_channels=[4, 8], out_channels=4, upsampling=(2, 4)),
    bbox_head=dict(type='CSPHead', in_channels=8, feat_channels=8),
    test_cfg=dict(
        nms_pre=100, score_thr=0.01, nms=dict(type='nms', iou_threshold=0.5), max_per_img=10
    ),
)
dataset = dict(
    type='PedDataset',
    ann_file='annotation.odgt',
    data_prefix=dict(img='Images'),
    pipeline=[
        dict(type='LoadImageFromFile'),
        dict(type='Resize', scale_factor=1.0),
        dict(type='LoadPedAnnotations'),
        dict(type='PackPedInputs'),
    ],
)
train_dataloader = dict(batch_size=2, sampler=dict(type='InfiniteSampler'), dataset=dataset)
train_cfg = dict(type='IterBasedTrainLoop', max_iters=200)
optim_wrapper = dict(optimizer=dict(type='Adam', lr=1e-2))
param_scheduler = [dict(type='MultiStepLR', by_epoch=False, milestones=[150])]
default_hooks = dict(checkpoint=dict(type='CheckpointHook', by_epoch=False, interval=200))
log_processor = dict(by_epoch=False)
randomness = dict(seed=0)
test_dataloader = dict(
    sampler=dict(type='DefaultSampler', shuffle=False), dataset=dict(dataset, test_mode=True)
)
test_evaluator = dict(type='PedMetric')
test_cfg = dict(type='TestLoop')
