# The baseline, with the recipe of Iter-Deformable-DETR's code.
_base_ = [
    '../_base_/models/deformable-detr_r50.py',
    '../_base_/datasets/crowdhuman.py',
    '../_base_/recipes/detr_pipelines.py',
    '../_base_/recipes/deformable-detr_50e.py',
]

train_dataloader = dict(
    batch_size=1,
    sampler=dict(type='DefaultSampler'),
    dataset=dict(pipeline=_base_.detr_train_pipeline),
)
val_dataloader = dict(dataset=dict(pipeline=_base_.detr_test_pipeline))
test_dataloader = val_dataloader
