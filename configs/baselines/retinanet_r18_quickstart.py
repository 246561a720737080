_base_ = ['../_base_/models/retinanet_r50_fpn.py', '../_base_/recipes/r18_quickstart.py']

model = dict(
    backbone=_base_.small_backbone,
    neck=dict(in_channels=[32, 64, 128, 256], out_channels=32, add_extra_convs=False, num_outs=4),
    bbox_head=dict(
        in_channels=32,
        feat_channels=32,
        stacked_convs=2,
        norm_cfg=dict(type='GN', num_groups=8),
        anchor_generator=dict(octave_base_scale=3, ratios=[2.5], strides=[8, 16, 32, 64]),
    ),
    test_cfg=dict(max_per_img=100),
)
