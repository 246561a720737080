_base_ = ['../_base_/models/single-stage_r50.py', '../_base_/recipes/crowdhuman_30e.py']

model = dict(
    type='CornerNet',
    data_preprocessor=dict(pad_size_divisor=128),
    backbone=dict(_delete_=True, type='HourglassNet'),
    neck=None,
    bbox_head=dict(
        type='PedCornerHead',
        num_classes=1,
        in_channels=256,
        feat_channels=256,
        loss_embedding=dict(type='AssociativeEmbeddingLoss', pull_weight=0.1, push_weight=0.1),
    ),
    test_cfg=dict(
        corner_topk=300,
        local_maximum_kernel=3,
        distance_threshold=0.5,
        nms=dict(type='soft_nms', method='gaussian'),
    ),
)

optim_wrapper = dict(
    optimizer=dict(_delete_=True, type='Adam', lr=5e-4), clip_grad=dict(max_norm=35)
)
