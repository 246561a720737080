_base_ = ['../_base_/models/ms-cnn_vgg16.py', '../_base_/recipes/r18_quickstart.py']

# The trunk of SSD's quickstart, with smaller anchors than the paper's, and in one stage.
model = dict(
    backbone=dict(_base_.small_backbone, _delete_=True, type='FoldedResNet', out_indices=(1, 2, 3)),
    neck=dict(_base_.unfused_neck, out_channels=48),
    rpn_head=dict(
        in_channels=[48] * 4,
        anchor_generator=dict(heights=[(44, 62), (88, 124), (176, 248), (350,)], aspect_ratio=0.41),
    ),
    roi_head=dict(
        bbox_roi_extractor=dict(out_channels=48, upsampling=1, featmap_strides=[8]),
        bbox_head=dict(in_channels=2 * 48, conv_out_channels=48, fc_out_channels=256),
    ),
    train_cfg=dict(
        rpn_proposal=dict(nms_pre=800, max_per_img=200), rcnn=dict(sampler=dict(num=128))
    ),
    test_cfg=dict(rpn=dict(max_per_img=300), rcnn=dict(max_per_img=100)),
)
