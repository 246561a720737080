# People with no map, from all of ETH and UCY: the model that `mmped forecast` comes with.
_base_ = ['../_base_/forecasting/runtime.py', '../_base_/forecasting/short_run.py']

model = dict(
    type='LAformer',
    width=48,
    heads=2,
    modes=20,
    lanes=False,
    latent_size=0,
    relative=dict(steps=1),
    dropout=0.0,
    loss=dict(offset=20, angle=0, temperature_m=0.1),
)

# The folder holds the eight text files.
source = dict(format='eth_ucy', root='{{$MMPED_DATA:data}}/eth_ucy')
vectoriser = dict(layout='pedestrians')
augmentation = dict(zoom=(0.7, 2.0), jitter=0.3, shorten=0.05)
train_dataloader = dict(
    batch_size=64, dataset=dict(source=source, vectoriser=vectoriser, augmentation=augmentation)
)
auto_scale_lr = dict(base_batch_size=64)
optim_wrapper = dict(optimizer=dict(lr=3e-3))
train_cfg = dict(max_iters=3000)
custom_hooks = [dict(type='SecondStageHook', begin=400)]
param_scheduler = [
    dict(type='LinearLR', start_factor=0.05, by_epoch=False, end=30),
    dict(type='CosineAnnealingLR', by_epoch=False, begin=400),
]
val_cfg = val_dataloader = val_evaluator = None
test_dataloader = dict(batch_size=256, dataset=dict(source=source, vectoriser=vectoriser))
test_evaluator = dict(protocol='eth_ucy')
default_hooks = dict(checkpoint=dict(save_best=None))
