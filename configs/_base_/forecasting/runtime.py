# What every forecaster shares. A dataset's base fills in the loaders' datasets and the protocol.
_base_ = '../default_runtime.py'

train_dataloader = dict(
    batch_size=32,
    num_workers=0,
    sampler=dict(type='InfiniteSampler'),
    collate_fn=dict(type='collate_scenes'),
    dataset=dict(type='SceneDataset', augmentation=dict(mirror=0.5)),
)
val_dataloader = dict(
    batch_size=32,
    num_workers=0,
    sampler=dict(type='DefaultSampler', shuffle=False),
    collate_fn=dict(type='collate_scenes'),
    dataset=dict(type='SceneDataset', test_mode=True),
)
test_dataloader = val_dataloader
val_evaluator = dict(type='ForecastMetric')
test_evaluator = val_evaluator

default_hooks = dict(visualization=dict(type='ForecastVisualizationHook'))
visualizer = dict(type='Visualizer')
find_unused_parameters = True  # the refinement's, in stage one
