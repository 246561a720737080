_base_ = 'mmdet::cascade_rcnn/cascade-rcnn_r50_fpn_1x_coco.py'
custom_imports = dict(imports=['mmped'])
model = dict(
    rpn_head=dict(type='PedRPNHead'),
    roi_head=dict(
        type='PedCascadeRoIHead',
        branches=dict(density=dict(type='DensityBranch')),
        suppression=dict(type='AdaptiveNMS'),
    ),
)
