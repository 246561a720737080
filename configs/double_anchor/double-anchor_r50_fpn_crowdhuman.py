_base_ = '../baselines/faster-rcnn_r50_fpn_crowdhuman.py'

head_anchored = dict(anchor_generator=dict(scales=[2, 2.8], ratios=[1.25]))
model = dict(
    rpn_head=dict(type='DoubleAnchorRPN', head_anchored=head_anchored),
    roi_head=dict(
        type='PairedRoIHead',
        part='head',
        bbox_roi_extractor=dict(type='PairedRoIExtractor', masked=False, same_level=False),
        bbox_head=dict(in_channels=2 * 256),
        suppression=dict(type='JointNMS'),
    ),
    train_cfg=dict(rcnn=dict(assigner=dict(type='PairedAssigner', part='head'))),
)
