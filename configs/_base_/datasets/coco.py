# All 80 classes of COCO 2017. Crowd annotations are ignore regions.
_base_ = '../recipes/detr_pipelines.py'

# MMPED_DATA names the folder that holds the datasets.
data_root = '{{$MMPED_DATA:data}}/coco/'

train_dataloader = dict(
    batch_size=2,
    num_workers=2,
    persistent_workers=True,
    sampler=dict(type='DefaultSampler'),
    dataset=dict(
        type='PedDataset',
        data_root=data_root,
        ann_file='annotations/instances_train2017.json',
        data_prefix=dict(img='train2017'),
        pipeline=_base_.detr_train_pipeline,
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
        ann_file='annotations/instances_val2017.json',
        data_prefix=dict(img='val2017'),
        test_mode=True,
        pipeline=_base_.detr_test_pipeline,
    ),
)
test_dataloader = val_dataloader
val_evaluator = dict(type='PedMetric', protocol='generic', coco=True)
test_evaluator = val_evaluator
