# A few minutes on a CPU: 1,000 iterations, of which the last 250 are stage two.
auto_scale_lr = dict(enable=False, base_batch_size=32)
optim_wrapper = dict(
    type='OptimWrapper',
    optimizer=dict(type='AdamW', lr=5e-3, weight_decay=0.01, fused=True),
    clip_grad=dict(max_norm=100, foreach=True),
)
train_cfg = dict(type='IterBasedTrainLoop', max_iters=1000, val_interval=1000)
custom_hooks = [dict(type='SecondStageHook', begin=750, lr_factor=0.3)]
param_scheduler = [
    dict(type='LinearLR', start_factor=0.05, by_epoch=False, end=30),
    dict(type='CosineAnnealingLR', by_epoch=False, begin=30, end=750, eta_min_ratio=0.2),
    dict(type='CosineAnnealingLR', by_epoch=False, begin=750),
]
randomness = dict(seed=0)
