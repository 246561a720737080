_base_ = ['../_base_/models/ssd_vgg16.py', '../_base_/recipes/r18_quickstart.py']

model = dict(
    backbone=dict(_base_.small_backbone, type='FoldedResNet', out_indices=(1, 2, 3)),
    neck=dict(_base_.unfused_neck, _delete_=True),
    bbox_head=dict(
        in_channels=[64] * 4,
        anchor_generator=dict(strides=[8, 16, 32, 64], scales=[3, 3.8, 4.8], ratios=[2.5]),
    ),
    test_cfg=dict(max_per_img=100),
)
