_base_ = '../_base_/forecasting/nuscenes.py'

model = dict(type='LAformer', modes=5, top_k=2, loss=dict(lane=0.9))

# The batch size is the total over all devices; divide it among them.
train_dataloader = dict(batch_size=32, num_workers=4, sampler=dict(type='DefaultSampler'))
auto_scale_lr = dict(enable=False, base_batch_size=32)
optim_wrapper = dict(type='OptimWrapper', optimizer=dict(type='Adam', lr=1e-3))
train_cfg = dict(type='EpochBasedTrainLoop', max_epochs=100)
custom_hooks = [dict(type='SecondStageHook', begin=50)]
param_scheduler = [
    dict(type='StepLR', step_size=16, gamma=0.3, end=50),
    dict(type='StepLR', step_size=16, gamma=0.3, begin=50),
]
default_hooks = dict(
    logger=dict(log_metric_by_epoch=True), checkpoint=dict(by_epoch=True, interval=1)
)
log_processor = dict(by_epoch=True)
