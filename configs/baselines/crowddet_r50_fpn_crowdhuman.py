# MMDetection's own config has a learning rate of 0.002, a tenth of what reproduces its result.
_base_ = './faster-rcnn_r50_fpn_crowdhuman.py'

model = dict(
    roi_head=dict(
        type='PedCrowdDetRoIHead',
        bbox_head=dict(
            type='PedCrowdDetBBoxHead',
            loss_cls=dict(reduction='none'),
            loss_bbox=dict(type='SmoothL1Loss', reduction='none'),
        ),
    ),
    train_cfg=dict(
        rcnn=dict(
            assigner=dict(type='MultiInstanceAssigner'), sampler=dict(type='MultiInsRandomSampler')
        )
    ),
    test_cfg=dict(rcnn=dict(score_thr=0.01)),
)
