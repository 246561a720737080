# Caltech's original labels, on frames enlarged 1.5 times. Training skips those with nobody.
_base_ = './caltech.py'

enlarge = dict(type='Resize', scale=(960, 720), keep_ratio=True, clip_object_border=False)
train_pipeline = [*_base_.train_pipeline[:2], enlarge, *_base_.train_pipeline[2:]]
test_pipeline = [_base_.test_pipeline[0], enlarge, *_base_.test_pipeline[2:]]
train_dataloader = dict(
    dataset=dict(filter_cfg=dict(filter_empty_gt=True), pipeline=train_pipeline)
)
val_dataloader = dict(dataset=dict(pipeline=test_pipeline))
test_dataloader = val_dataloader
