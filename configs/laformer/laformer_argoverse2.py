# The paper has no Argoverse 2 model: this is its Argoverse 1 recipe, for 5 s seen and 6 s ahead.
_base_ = 'laformer_argoverse1.py'

model = dict(future_steps=60)

data_root = '{{$MMPED_DATA:data}}/argoverse2/'
vectoriser = dict(past_steps=50, future_steps=60)
train_source = dict(_delete_=True, format='argoverse2', root=data_root + 'train')
val_source = dict(train_source, root=data_root + 'val')
train_dataloader = dict(dataset=dict(source=train_source, vectoriser=vectoriser))
val_dataloader = dict(dataset=dict(source=val_source, vectoriser=vectoriser))
test_dataloader = val_dataloader
val_evaluator = test_evaluator = dict(protocol='argoverse2')
