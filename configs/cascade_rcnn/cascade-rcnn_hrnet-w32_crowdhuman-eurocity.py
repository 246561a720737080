# The chain's second link: streets. It has not been trained in full.
_base_ = [
    '../_base_/models/cascade-rcnn_hrnet-w32.py',
    '../_base_/datasets/eurocity.py',
    '../_base_/recipes/pedestron_20e.py',
]

train_dataloader = dict(
    sampler=dict(type='DefaultSampler'),
    dataset=dict(filter_cfg=dict(filter_empty_gt=True), pipeline=_base_.pedestron_pipeline),
)
load_from = 'work_dirs/cascade-rcnn_hrnet-w32_crowdhuman/epoch_20.pth'
