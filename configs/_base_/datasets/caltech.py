# Caltech as downloaded: set00/ to set10/ hold the videos, and annotations/ the original labels.
# MMPED_DATA names the folder that holds the datasets.
data_root = '{{$MMPED_DATA:data}}/Caltech/'

train_pipeline = [
    dict(type='LoadImageFromSeq'),
    dict(type='LoadPedAnnotations'),
    dict(type='RandomFlip', prob=0.5),
    dict(type='PackPedInputs'),
]
test_pipeline = [
    dict(type='LoadImageFromSeq'),
    dict(type='Resize', scale_factor=1.0),
    dict(type='LoadPedAnnotations'),
    dict(type='PackPedInputs'),
]
train_dataloader = dict(
    batch_size=2,
    num_workers=2,
    persistent_workers=True,
    sampler=dict(type='InfiniteSampler'),
    dataset=dict(
        type='PedDataset',
        data_root=data_root,
        ann_file='annotations',
        reader=dict(sets='train', step=3),
        pipeline=train_pipeline,
    ),
)
val_dataloader = dict(
    batch_size=1,
    num_workers=2,
    persistent_workers=True,
    sampler=dict(type='DefaultSampler', shuffle=False),
    dataset=dict(
        type='PedDataset',
        data_root=data_root,
        ann_file='annotations',
        reader=dict(sets='test', step=30),
        test_mode=True,
        pipeline=test_pipeline,
    ),
)
test_dataloader = val_dataloader
val_evaluator = dict(type='PedMetric', protocol='caltech')
test_evaluator = val_evaluator
