_base_ = 'laformer_k5_nuscenes.py'

model = dict(modes=10, top_k=4)
train_cfg = dict(max_epochs=150)
custom_hooks = [dict(type='SecondStageHook', begin=100)]
param_scheduler = [
    dict(type='StepLR', step_size=10, gamma=0.5, end=100),
    dict(type='StepLR', step_size=16, gamma=0.3, begin=100),
]
default_hooks = dict(checkpoint=dict(save_best='forecast/minADE_10'))
