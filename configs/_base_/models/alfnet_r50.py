# ALFNet as its authors built it: two steps, on four levels that are never fused.
_base_ = './single-stage_r50.py'

anchor_widths = [(16, 24), (32, 48), (64, 80), (128, 160)]
model = dict(
    type='ALFNet',
    backbone=dict(out_indices=(1, 2, 3)),
    neck=dict(type='ALFNeck', in_channels=[512, 1024, 2048]),
    bbox_head=dict(
        type='ALFHead',
        in_channels=[512, 1024, 2048, 256],
        feat_channels=256,
        anchor_generator=dict(
            type='UprightAnchorGenerator',
            strides=[8, 16, 32, 64],
            heights=[[width / 0.41 for width in level] for level in anchor_widths],
        ),
        bbox_coder=dict(type='DeltaXYWHBBoxCoder', target_stds=[0.1, 0.1, 0.2, 0.2]),
        loss_cls=dict(type='FocalLoss', alpha=0.25, gamma=2.0),
        loss_bbox=dict(type='SmoothL1Loss'),
    ),
    train_cfg=dict(
        assigners=[
            dict(type='BestBoxesAssigner', neg_iou_thr=0.3, pos_iou_thr=0.5, best=1),
            dict(type='BestBoxesAssigner', neg_iou_thr=0.5, pos_iou_thr=0.7, best=3),
        ]
    ),
    test_cfg=dict(score_thr=0.1, max_per_img=100),
)
