# MMDetection's Faster R-CNN, set up for people: one class, upright anchors, ignore regions, and
# boxes that may leave the image.
_base_ = 'mmdet::_base_/models/faster-rcnn_r50_fpn.py'

model = dict(
    backbone=dict(type='FoldedResNet', init_cfg=dict(checkpoint='hf://timm/resnet50.tv_in1k')),
    rpn_head=dict(
        type='PedRPNHead',
        anchor_generator=dict(ratios=[1.0, 2.0, 3.0]),
        bbox_coder=dict(clip_border=False),
    ),
    roi_head=dict(
        type='PedRoIHead',
        bbox_roi_extractor=dict(type='GatherRoIExtractor', roi_layer=dict(sampling_ratio=2)),
        bbox_head=dict(num_classes=1, bbox_coder=dict(clip_border=False)),
    ),
    train_cfg=dict(rcnn=dict(sampler=dict(pos_fraction=0.5))),
    test_cfg=dict(rcnn=dict(max_per_img=500)),
)
