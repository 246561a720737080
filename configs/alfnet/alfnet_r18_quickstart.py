_base_ = ['../_base_/models/alfnet_r50.py', '../_base_/recipes/r18_quickstart.py']

# The trunk of SSD's quickstart.
model = dict(
    backbone=_base_.small_backbone,
    neck=_base_.unfused_neck,
    bbox_head=dict(in_channels=[64] * 4, feat_channels=64, norm_cfg=dict(type='BN')),
    # After a short run, the product of two scores is low.
    test_cfg=dict(score_thr=0.01),
)
