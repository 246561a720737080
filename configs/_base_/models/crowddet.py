# What makes a Faster R-CNN a CrowdDet: two people for each proposal, and set NMS.
crowddet = dict(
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
