# COCO's people, to teach key points beside a dataset that has none.
coco_keypoints = dict(
    type='PedDataset',
    data_root='{{$MMPED_DATA:data}}/coco/',
    ann_file='annotations/person_keypoints_train2017.json',
    data_prefix=dict(img='train2017'),
    reader=dict(keypoints=True),
    height=(50, None),
    filter_cfg=dict(filter_empty_gt=True),
    pipeline=[
        dict(type='LoadImageFromFile'),
        dict(type='LoadPedAnnotations'),
        dict(type='RandomFlip', prob=0.5),
        dict(type='PackPedInputs'),
    ],
)
one_of_each = dict(type='MultiSourceSampler', batch_size=2, source_ratio=[1, 1])
