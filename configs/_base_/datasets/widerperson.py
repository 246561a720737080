# WiderPerson as downloaded: train.txt, val.txt, Annotations/ and Images/.
# MMPED_DATA names the folder that holds the datasets.
data_root = '{{$MMPED_DATA:data}}/WiderPerson/'

train_pipeline = [
    dict(type='LoadImageFromFile'),
    dict(type='LoadPedAnnotations'),
    dict(type='Resize', scale=(1400, 800), keep_ratio=True, clip_object_border=False),
    dict(type='RandomFlip', prob=0.5),
    dict(type='PackPedInputs'),
]
test_pipeline = [
    dict(type='LoadImageFromFile'),
    dict(type='Resize', scale=(1400, 800), keep_ratio=True),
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
        ann_file='train.txt',
        data_prefix=dict(img='Images'),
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
        ann_file='val.txt',
        data_prefix=dict(img='Images'),
        test_mode=True,
        pipeline=test_pipeline,
    ),
)
test_dataloader = val_dataloader
val_evaluator = dict(type='PedMetric', protocol='generic')
test_evaluator = val_evaluator
