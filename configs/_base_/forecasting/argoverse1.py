# The folder holds train/, val/ and map_files/.
_base_ = 'runtime.py'

data_root = '{{$MMPED_DATA:data}}/argoverse1/'
val_source = dict(format='argoverse1', root=data_root + 'val', maps=data_root + 'map_files')
train_source = dict(val_source, root=data_root + 'train', promote=True)
vectoriser = dict(layout='argoverse')
train_dataloader = dict(dataset=dict(source=train_source, vectoriser=vectoriser))
val_dataloader = dict(dataset=dict(source=val_source, vectoriser=vectoriser))
test_dataloader = val_dataloader
val_evaluator = dict(protocol='argoverse1')
test_evaluator = val_evaluator
default_hooks = dict(checkpoint=dict(save_best='forecast/minFDE_6'))
