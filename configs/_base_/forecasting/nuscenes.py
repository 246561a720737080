# The folder holds v1.0-trainval/, maps/expansion/ and maps/prediction/.
_base_ = 'runtime.py'

data_root = '{{$MMPED_DATA:data}}/nuscenes'
train_source = dict(format='nuscenes', root=data_root, split='train')
val_source = dict(train_source, split='val')
vectoriser = dict(layout='nuscenes')
train_dataloader = dict(dataset=dict(source=train_source, vectoriser=vectoriser))
val_dataloader = dict(dataset=dict(source=val_source, vectoriser=vectoriser))
test_dataloader = val_dataloader
val_evaluator = dict(protocol='nuscenes')
test_evaluator = val_evaluator
default_hooks = dict(checkpoint=dict(save_best='forecast/minADE_5'))
