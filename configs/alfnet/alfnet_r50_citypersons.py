# The authors' CityPersons recipe, with CSP's crops. It has not been trained in full.
_base_ = [
    '../_base_/models/alfnet_r50.py',
    '../_base_/datasets/citypersons.py',
    '../_base_/default_runtime.py',
]

train_pipeline = [
    *_base_.train_pipeline[:-1],
    dict(type='RandomCropOrPaste', size=(1280, 640), clip=False),
    dict(type='RandomValueGain'),
    dict(type='PackPedInputs'),
]
train_dataloader = dict(
    batch_size=10,
    dataset=dict(height=(50, None), filter_cfg=dict(filter_empty_gt=True), pipeline=train_pipeline),
)

# 2 GPUs of 10 images, at a constant rate.
auto_scale_lr = dict(enable=False, base_batch_size=20)
optim_wrapper = dict(type='OptimWrapper', optimizer=dict(type='Adam', lr=1e-4))
train_cfg = dict(type='IterBasedTrainLoop', max_iters=15000, val_interval=500)
