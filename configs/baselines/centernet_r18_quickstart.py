_base_ = '../csp/csp_r18_quickstart.py'

# CSP's trunk, which also ends in one stride-4 map.
model = dict(
    type='CenterNet',
    bbox_head=dict(
        _delete_=True, type='PedCenterNetHead', num_classes=1, in_channels=96, feat_channels=16
    ),
    train_cfg=None,
    test_cfg=dict(_delete_=True, topk=100, local_maximum_kernel=3),
)
