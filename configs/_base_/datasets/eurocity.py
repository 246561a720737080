# The daytime part of EuroCity Persons as downloaded: day/img/ and day/labels/.
# MMPED_DATA names the folder that holds the datasets.
data_root = '{{$MMPED_DATA:data}}/ECP/'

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
        ann_file='day/labels/train',
        data_prefix=dict(img='day/img/train'),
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
        ann_file='day/labels/val',
        data_prefix=dict(img='day/img/val'),
        test_mode=True,
        pipeline=test_pipeline,
    ),
)
test_dataloader = val_dataloader
# The benchmark's ranges under the generic rules, which is not its official score.
protocol = dict(
    name='generic, EuroCity ranges',
    subsets=dict(
        Reasonable=dict(height=(40, None), visibility=(0.6, None)),
        Small=dict(height=(30, 60), visibility=(0.6, None)),
        Occluded=dict(height=(40, None), visibility=(0.2, 0.6)),
        All=dict(height=(20, None), visibility=(0.2, None)),
    ),
)
val_evaluator = dict(type='PedMetric', protocol=protocol)
test_evaluator = val_evaluator
