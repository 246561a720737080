_base_ = 'mmdet::faster_rcnn/faster-rcnn_r50_fpn_1x_coco.py'
custom_imports = dict(imports=['mmped'])
model = dict(
    rpn_head=dict(type='PedRPNHead'),
    roi_head=dict(
        type='PedRoIHead',
        branches=dict(density=dict(type='DensityBranch')),
        suppression=dict(type='AdaptiveNMS'),
    ),
)
