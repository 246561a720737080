# For video on two CPU cores: csp_r18_mot without its last stage, on pictures 224 pixels high.
_base_ = './csp_r18_mot.py'

model = dict(
    data_preprocessor=dict(pad_size_divisor=16),
    backbone=dict(num_stages=3, strides=(1, 2, 2), dilations=(1, 1, 1), out_indices=(1, 2)),
    neck=dict(in_channels=[128, 256], upsampling=(2, 4)),
    bbox_head=dict(in_channels=64),
)

_base_.train_pipeline[2].update(size=(176, 208), base_size=(640, 208), min_width=2)
_base_.test_pipeline[1].scale = (640, 224)
train_dataloader = dict(batch_size=6, dataset=dict(pipeline=_base_.train_pipeline))
val_dataloader = dict(dataset=dict(pipeline=_base_.test_pipeline))
test_dataloader = val_dataloader

auto_scale_lr = dict(base_batch_size=6)
optim_wrapper = dict(paramwise_cfg=dict(custom_keys=dict(backbone=dict(lr_mult=0.4))))
train_cfg = dict(max_iters=3000, val_interval=3000)
