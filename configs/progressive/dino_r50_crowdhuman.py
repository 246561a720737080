# The baseline of our extension: DINO's layers and learning rates, on Deformable DETR's schedule.
_base_ = './deformable-detr_r50_crowdhuman.py'

model = dict(type='PedDINO', ffn_width=2048, dropout=0.0, neck=dict(bias=False))
train_dataloader = dict(batch_size=2)
auto_scale_lr = dict(base_batch_size=16)
optim_wrapper = dict(
    optimizer=dict(lr=1e-4),
    paramwise_cfg=dict(_delete_=True, custom_keys=dict(backbone=dict(lr_mult=0.1))),
)
