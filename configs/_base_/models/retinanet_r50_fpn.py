# MMDetection's RetinaNet, set up for people as faster-rcnn_r50_fpn.py is.
_base_ = 'mmdet::_base_/models/retinanet_r50_fpn.py'

model = dict(
    backbone=dict(type='FoldedResNet', init_cfg=dict(checkpoint='hf://timm/resnet50.tv_in1k')),
    bbox_head=dict(
        type='PedRetinaHead',
        num_classes=1,
        anchor_generator=dict(ratios=[1.0, 2.0, 3.0]),
        bbox_coder=dict(clip_border=False),
    ),
    test_cfg=dict(max_per_img=500),
)
