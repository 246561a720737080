# CityPersons' annotations/ beside Cityscapes' leftImg8bit/.
# MMPED_DATA names the folder that holds the datasets.
data_root = '{{$MMPED_DATA:data}}/CityPersons/'

train_pipeline = [
    dict(type='LoadImageFromFile'),
    dict(type='LoadPedAnnotations'),
    dict(type='RandomFlip', prob=0.5),
    dict(type='PackPedInputs'),
]
test_pipeline = [
    dict(type='LoadImageFromFile'),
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
        ann_file='annotations/anno_train.mat',
        data_prefix=dict(img='leftImg8bit/train'),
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
        ann_file='annotations/anno_val.mat',
        data_prefix=dict(img='leftImg8bit/val'),
        test_mode=True,
        pipeline=test_pipeline,
    ),
)
test_dataloader = val_dataloader
val_evaluator = dict(type='PedMetric', protocol='citypersons')
test_evaluator = val_evaluator
