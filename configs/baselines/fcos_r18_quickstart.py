_base_ = ['../_base_/models/fcos_r50_fpn.py', '../_base_/recipes/r18_quickstart.py']

model = dict(
    backbone=_base_.small_backbone,
    neck=dict(in_channels=[32, 64, 128, 256], out_channels=32, num_outs=3),
    bbox_head=dict(
        in_channels=32,
        feat_channels=32,
        stacked_convs=2,
        norm_cfg=dict(type='GN', num_groups=8),
        strides=[8, 16, 32],
        regress_ranges=[(-1, 64), (64, 128), (128, 1e8)],
    ),
    test_cfg=dict(max_per_img=100),
)
