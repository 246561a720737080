# Generated road scenes, at nuScenes' rate. Each has three to five targets.
_base_ = 'runtime.py'

train_source = dict(format='junctions', count=2000, seed=0)
val_source = dict(format='junctions', count=250, seed=1)
vectoriser = dict(layout='nuscenes', slice_points=10, slice_stride=3, numbered=False)
train_dataloader = dict(dataset=dict(source=train_source, vectoriser=vectoriser))
val_dataloader = dict(dataset=dict(source=val_source, vectoriser=vectoriser))
test_dataloader = val_dataloader
val_evaluator = dict(protocol='nuscenes')
test_evaluator = val_evaluator
default_hooks = dict(checkpoint=dict(save_best='forecast/minADE_5'))
