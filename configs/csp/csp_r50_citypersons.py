# The paper's CityPersons recipe. It has not been trained in full.
_base_ = [
    '../_base_/models/csp_r50.py',
    '../_base_/datasets/citypersons.py',
    '../_base_/default_runtime.py',
]

train_pipeline = [
    dict(type='LoadImageFromFile'),
    dict(type='LoadPedAnnotations'),
    # The recipe clips full boxes to the crop.
    dict(type='RandomCropOrPaste', size=(1280, 640), clip=True),
    dict(type='RandomValueGain'),
    dict(type='RandomFlip', prob=0.5),
    dict(type='PackPedInputs'),
]
train_dataloader = dict(
    batch_size=2,
    dataset=dict(height=(50, None), filter_cfg=dict(filter_empty_gt=True), pipeline=train_pipeline),
)

# 4 GPUs of 2 images, at a constant rate.
auto_scale_lr = dict(enable=False, base_batch_size=8)
optim_wrapper = dict(type='OptimWrapper', optimizer=dict(type='Adam', lr=2e-4))
train_cfg = dict(type='IterBasedTrainLoop', max_iters=37500, val_interval=500)
