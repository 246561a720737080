_base_ = '../baselines/faster-rcnn_vgg16_citypersons.py'

model = dict(
    backbone=dict(stages=4),
    roi_head=dict(
        type='BiBoxRoIHead',
        bbox_roi_extractor=dict(type='UpsamplingRoIExtractor', featmap_strides=[4]),
        bbox_head=dict(
            type='DropoutBBoxHead',
            fc_out_channels=4096,
            loss_bbox=dict(type='SmoothL1Loss', beta=1.0),
        ),
    ),
    train_cfg=dict(rcnn=dict(assigner=dict(type='PairedAssigner', part_thr=0.5))),
)

# The published figures are at 1.3 times the images' size.
enlarge = dict(type='Resize', scale_factor=1.3, clip_object_border=False)
train_pipeline = [*_base_.train_pipeline[:2], enlarge, *_base_.train_pipeline[2:]]
test_pipeline = [_base_.test_pipeline[0], enlarge, *_base_.test_pipeline[2:]]
train_dataloader = dict(dataset=dict(pipeline=train_pipeline))
val_dataloader = dict(dataset=dict(pipeline=test_pipeline))
test_dataloader = val_dataloader
