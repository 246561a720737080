_base_ = 'mmdet::faster_rcnn/faster-rcnn_r50_fpn_1x_coco.py'
custom_imports = dict(imports=['mmped'])
model = dict(
    rpn_head=dict(type='PedRPNHead'),
    roi_head=dict(
        type='PedRoIHead',
        branches=dict(visible=dict(type='PartBoxBranch', part='visible')),
        suppression=dict(type='R2NMS'),
    ),
)

# The COCO-format file must give each person a `vis_bbox`, which the stock dataset does not read.
train_pipeline = [
    dict(type='LoadImageFromFile'),
    dict(type='LoadPedAnnotations'),
    *_base_.train_pipeline[2:-1],
    dict(type='PackPedInputs'),
]
train_dataloader = dict(dataset=dict(type='PedDataset', pipeline=train_pipeline))
