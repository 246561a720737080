# FCOS with its authors' later improvements: centre sampling, distances in strides, and GIoU.
_base_ = './single-stage_r50.py'

model = dict(
    type='FCOS',
    neck=dict(
        type='FPN',
        in_channels=[256, 512, 1024, 2048],
        out_channels=256,
        start_level=1,
        add_extra_convs='on_output',
        relu_before_extra_convs=True,
        num_outs=5,
    ),
    bbox_head=dict(
        type='PedFCOSHead',
        num_classes=1,
        in_channels=256,
        feat_channels=256,
        strides=[8, 16, 32, 64, 128],
        center_sampling=True,
        norm_on_bbox=True,
        centerness_on_reg=True,
        bbox_coder=dict(type='DistancePointBBoxCoder', clip_border=False),
        loss_bbox=dict(type='GIoULoss'),
    ),
)
