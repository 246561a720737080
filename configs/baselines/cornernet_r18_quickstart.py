_base_ = '../csp/csp_r18_quickstart.py'

# CSP's trunk, narrowed, in place of the hourglasses.
model = dict(
    type='CornerNet',
    neck=dict(out_channels=8),
    bbox_head=dict(
        _delete_=True,
        type='PedCornerHead',
        num_classes=1,
        in_channels=24,
        feat_channels=16,
        num_feat_levels=1,
        loss_embedding=dict(type='AssociativeEmbeddingLoss', pull_weight=0.1, push_weight=0.1),
    ),
    train_cfg=None,
    test_cfg=dict(
        corner_topk=50,
        local_maximum_kernel=3,
        distance_threshold=0.5,
        nms=dict(type='soft_nms', method='gaussian'),
    ),
)
