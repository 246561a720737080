_base_ = 'mmdet::fcos/fcos_r50-caffe_fpn_gn-head_1x_coco.py'
custom_imports = dict(imports=['mmped'])
model = dict(
    bbox_head=dict(
        type='PedFCOSHead',
        branches=dict(density=dict(type='DensityBranch')),
        suppression=dict(type='AdaptiveNMS'),
    )
)
