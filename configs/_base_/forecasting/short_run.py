# A minute or two on a CPU. Stage two begins early, since its offset loss helps a short run most.
auto_scale_lr = dict(enable=False, base_batch_size=32)
optim_wrapper = dict(
    type='OptimWrapper',
    optimizer=dict(type='AdamW', lr=5e-3, weight_decay=0.01, fused=True),
    clip_grad=dict(max_norm=100, foreach=True),
)
train_cfg = dict(type='IterBasedTrainLoop', max_iters=800, val_interval=800)
custom_hooks = [dict(type='SecondStageHook', begin=200)]
param_scheduler = [
    dict(type='LinearLR', start_factor=0.05, by_epoch=False, end=30),
    dict(type='CosineAnnealingLR', by_epoch=False, begin=200),
]
randomness = dict(seed=0)
