# Pedestron's recipe. It has not been trained in full.
_base_ = [
    '../_base_/models/cascade-rcnn_r50_fpn.py',
    '../_base_/datasets/citypersons.py',
    '../_base_/recipes/pedestron_20e.py',
]

train_dataloader = dict(
    sampler=dict(type='DefaultSampler'),
    dataset=dict(filter_cfg=dict(filter_empty_gt=True), pipeline=_base_.pedestron_pipeline),
)
