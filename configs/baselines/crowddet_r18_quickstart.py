_base_ = './faster-rcnn_r18_quickstart.py'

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
)
