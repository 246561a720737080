_base_ = '../baselines/faster-rcnn_r50_fpn_crowdhuman.py'

head_mask = dict(
    type='HeadMaskLoss',
    roi_extractor=dict(
        _base_.model.roi_head.bbox_roi_extractor,
        roi_layer=dict(type='RoIAlign', output_size=14, sampling_ratio=2),
    ),
    mask_head=dict(type='FCNMaskHead'),
)
model = dict(
    roi_head=dict(extra_losses=[head_mask], jitter=dict(copies=10, shift=0.2)),
    train_cfg=dict(rcnn=dict(assigner=dict(pos_iou_thr=0.7))),
)

train_pipeline = [
    *_base_.train_pipeline[:-1],
    dict(type='SimulatedOcclusion'),
    _base_.train_pipeline[-1],
]
train_dataloader = dict(dataset=dict(pipeline=train_pipeline))
