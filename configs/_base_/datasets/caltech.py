# Caltech as downloaded: set00/ to set10/ hold the videos, and annotations/ the original labels.
_base_ = './citypersons.py'

data_root = '{{$MMPED_DATA:data}}/Caltech/'
train_pipeline = [dict(type='LoadImageFromSeq'), *_base_.train_pipeline[1:]]
test_pipeline = [dict(type='LoadImageFromSeq'), *_base_.test_pipeline[1:]]
train_dataloader = dict(
    dataset=dict(
        data_root=data_root,
        ann_file='annotations',
        data_prefix=dict(img=''),
        reader=dict(sets='train', step=3),
        pipeline=train_pipeline,
    )
)
val_dataloader = dict(
    dataset=dict(
        data_root=data_root,
        ann_file='annotations',
        data_prefix=dict(img=''),
        reader=dict(sets='test', step=30),
        pipeline=test_pipeline,
    )
)
test_dataloader = val_dataloader
val_evaluator = dict(protocol='caltech')
test_evaluator = val_evaluator
