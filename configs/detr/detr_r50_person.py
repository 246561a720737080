# What `mmped detect` runs by default. Training fine-tunes it at the same size, which wants a GPU.
_base_ = [
    '../_base_/models/detr_r50.py',
    '../_base_/datasets/mot.py',
    '../_base_/recipes/detr_pipelines.py',
    '../_base_/default_runtime.py',
]

train_dataloader = dict(dataset=dict(pipeline=_base_.detr_train_pipeline))
val_dataloader = dict(dataset=dict(pipeline=_base_.detr_test_pipeline))
test_dataloader = val_dataloader
train_cfg = dict(type='IterBasedTrainLoop', max_iters=5000, val_interval=1000)
