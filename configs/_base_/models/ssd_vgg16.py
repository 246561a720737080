# MMDetection's SSD on images of any size, with upright anchors.
_base_ = './single-stage_r50.py'

model = dict(
    backbone=dict(
        _delete_=True,
        type='SSDVGG',
        depth=16,
        init_cfg=dict(type='Pretrained', checkpoint='hf://timm/vgg16.tv_in1k'),
    ),
    neck=dict(
        type='SSDNeck',
        in_channels=[512, 1024],
        out_channels=[512, 1024, 512, 256, 256],
        level_strides=[2, 2, 2],
        level_paddings=[1, 1, 1],
    ),
    bbox_head=dict(
        type='PedSSDHead',
        num_classes=1,
        in_channels=[512, 1024, 512, 256, 256],
        anchor_generator=dict(
            type='AnchorGenerator',
            strides=[8, 16, 32, 64, 128],
            scales=[3, 4.2],
            ratios=[1.5, 2.5],
            center_offset=0.5,
        ),
        bbox_coder=dict(
            type='DeltaXYWHBBoxCoder', target_stds=[0.1, 0.1, 0.2, 0.2], clip_border=False
        ),
    ),
    train_cfg=dict(
        assigner=dict(
            type='MaxIoUAssigner',
            pos_iou_thr=0.5,
            neg_iou_thr=0.5,
            gt_max_assign_all=False,
        ),
        smoothl1_beta=1.0,
        neg_pos_ratio=3,
        allowed_border=-1,
        pos_weight=-1,
    ),
)
