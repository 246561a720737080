# The paper's Caltech recipe, on the new annotations. It has not been trained in full.
_base_ = [
    '../_base_/models/csp_r50.py',
    '../_base_/datasets/caltech_new.py',
    '../_base_/default_runtime.py',
]

model = dict(test_cfg=dict(score_thr=0.01))

train_pipeline = [
    dict(type='LoadImageFromSeq'),
    dict(type='LoadPedAnnotations'),
    # The recipe clips full boxes to the crop.
    dict(type='RandomCropOrPaste', size=(448, 336), clip=True),
    dict(type='RandomValueGain'),
    dict(type='RandomFlip', prob=0.5),
    dict(type='PackPedInputs'),
]
# Half of each batch has people, and half has none.
frames = dict(_base_.train_dataloader.dataset, pipeline=train_pipeline)
train_dataloader = dict(
    batch_size=16,
    sampler=dict(type='MultiSourceSampler', batch_size=16, source_ratio=[1, 1]),
    dataset=dict(
        _delete_=True,
        type='ConcatDataset',
        datasets=[
            dict(frames, filter_cfg=dict(filter_empty_gt=True)),
            dict(frames, filter_cfg=dict(only_empty_gt=True)),
        ],
    ),
)

# One GPU, at a constant rate.
auto_scale_lr = dict(enable=False, base_batch_size=16)
optim_wrapper = dict(type='OptimWrapper', optimizer=dict(type='Adam', lr=1e-4))
train_cfg = dict(type='IterBasedTrainLoop', max_iters=15000, val_interval=500)
