# A CSP small enough to train on a CPU, for short schedules.
_base_ = './csp_r50.py'

model = dict(
    data_preprocessor=dict(pad_size_divisor=32),
    backbone=dict(
        depth=18,
        strides=(1, 2, 2, 2),
        dilations=(1, 1, 1, 1),
        init_cfg=dict(checkpoint='hf://timm/resnet18.tv_in1k'),
    ),
    neck=dict(in_channels=[128, 256, 512], out_channels=32, upsampling=(2, 4, 8)),
    bbox_head=dict(
        in_channels=96,
        feat_channels=48,
        aspect_ratio=None,
        loss_centre=dict(type='CentreFocalLoss', loss_weight=0.1),
        loss_scale=dict(type='L1Loss', loss_weight=1.0),
        loss_offset=dict(type='L1Loss', loss_weight=0.05),
    ),
    # After a short run the best cell is often beside the centre, so its neighbours point there too.
    train_cfg=dict(offset_radius=2),
    test_cfg=dict(score_thr=0.02),
)

custom_hooks = [dict(type='EMAHook', momentum=0.02, update_buffers=True)]
