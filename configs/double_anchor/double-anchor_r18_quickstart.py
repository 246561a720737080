_base_ = '../baselines/faster-rcnn_r18_quickstart.py'

# These heads are 6 to 20 pixels tall, and few reach an IoU of 0.7 with any anchor.
head_anchored = dict(
    anchor_generator=dict(scales=[1.6, 2.3], ratios=[1.1]),
    train_cfg=dict(assigner=dict(pos_iou_thr=0.5)),
)
model = dict(
    rpn_head=dict(type='DoubleAnchorRPN', head_anchored=head_anchored),
    roi_head=dict(
        type='PairedRoIHead',
        part='head',
        bbox_roi_extractor=dict(type='PairedRoIExtractor', masked=False, same_level=False),
        bbox_head=dict(in_channels=2 * 32),
        suppression=dict(type='JointNMS'),
    ),
    train_cfg=dict(rcnn=dict(assigner=dict(type='PairedAssigner', part='head'))),
)
