_base_ = 'mmdet::retinanet/retinanet_r50_fpn_1x_coco.py'
custom_imports = dict(imports=['mmped'])
model = dict(bbox_head=dict(type='PedRetinaHead', extra_losses=[dict(type='RepLoss')]))
