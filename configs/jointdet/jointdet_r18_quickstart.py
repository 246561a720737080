_base_ = '../baselines/faster-rcnn_r18_quickstart.py'

first_stage = _base_.model.train_cfg.rcnn
stricter = dict(first_stage.assigner, pos_iou_thr=0.6, neg_iou_thr=0.6)
model = dict(
    # These heads are 6 to 20 pixels tall, and few reach an IoU of 0.7 with any anchor.
    rpn_head=dict(type='HeadRPNHead', anchor_generator=dict(scales=[1.6, 2.3], ratios=[1.1])),
    roi_head=dict(
        type='JointRoIHead',
        num_stages=2,
        stage_loss_weights=[1, 1],
        head_place=(0.31, 0.0, 0.38, 0.15),  # the median in generated crowds
        relation=dict(fc_out_channels=256, num=64),
    ),
    train_cfg=dict(
        rpn=dict(assigner=dict(pos_iou_thr=0.5)),
        rcnn=[first_stage, dict(first_stage, assigner=stricter)],
    ),
)
