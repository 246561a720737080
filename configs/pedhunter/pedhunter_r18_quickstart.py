_base_ = '../baselines/faster-rcnn_r18_quickstart.py'

# For a short run: a lighter mask loss, fewer copies and ordinary positives. See the README.
head_mask = dict(
    type='HeadMaskLoss',
    loss_weight=0.1,
    roi_extractor=dict(
        _base_.model.roi_head.bbox_roi_extractor,
        roi_layer=dict(type='RoIAlign', output_size=14, sampling_ratio=1),
    ),
    mask_head=dict(type='FCNMaskHead', in_channels=32, num_convs=2, conv_out_channels=16),
)
model = dict(
    roi_head=dict(extra_losses=[head_mask], jitter=dict(copies=2, shift=0.2)),
)

train_pipeline = [
    *_base_.train_pipeline[:-1],
    dict(type='SimulatedOcclusion'),
    _base_.train_pipeline[-1],
]
train_dataloader = dict(dataset=dict(pipeline=train_pipeline))
