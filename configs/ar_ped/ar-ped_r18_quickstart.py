_base_ = ['../_base_/models/ar-ped_vgg16.py', '../_base_/recipes/r18_quickstart.py']

# Crowds are too dense for stride 16, so the trunk stays at 8, and the phases have two levels.
resnet = dict(_base_.small_backbone, type='FoldedResNet', num_stages=3, dilations=(1, 1, 1))
model = dict(
    backbone=dict(
        resnet, _delete_=True, strides=(1, 2, 1), dilations=(1, 1, 2), out_indices=(0, 2)
    ),
    bbox_head=dict(
        in_channels=[32, 128],
        phase_channels=[[16, 48], [16, 48]],
        feat_channels=48,
        anchor_generator=dict(strides=[8], scales=[3.2 * 1.385**step for step in range(7)]),
        loss_bbox=dict(loss_weight=0.5),
    ),
    crop_classifier=dict(
        backbone=dict(resnet, _delete_=True, base_channels=8, strides=(1, 2, 1), out_indices=(2,)),
        channels=32,
        grid=4,
        dense_channels=[64],
        crop_size=(64, 32),
        # It corrects the detector, and so does no harm while it is young.
        residual=True,
        pos_iou_thr=0.5,
        height_unit=None,
    ),
)
