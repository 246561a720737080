_base_ = '../_base_/forecasting/argoverse1.py'

model = dict(type='LAformer', future_steps=30, width=128, depth=3, modes=6, loss=dict(lane=10))

# The batch size is the total over all devices; divide it among them.
train_dataloader = dict(batch_size=128, num_workers=4, sampler=dict(type='DefaultSampler'))
auto_scale_lr = dict(enable=False, base_batch_size=128)
optim_wrapper = dict(type='OptimWrapper', optimizer=dict(type='Adam', lr=1e-3))
train_cfg = dict(type='EpochBasedTrainLoop', max_epochs=19)
custom_hooks = [dict(type='SecondStageHook', begin=10, lr_factor=0.3)]
param_scheduler = [
    dict(type='StepLR', step_size=3, gamma=0.3, end=10),
    dict(type='StepLR', step_size=4, gamma=0.3, begin=10),
]
default_hooks = dict(
    logger=dict(log_metric_by_epoch=True), checkpoint=dict(by_epoch=True, interval=1)
)
log_processor = dict(by_epoch=True)
