# The CityPersons recipe on Caltech's new annotations, with frames enlarged twice and the schedule
# doubled. It has not been run in full.
_base_ = './faster-rcnn_r50_reploss_citypersons.py'

data_root = '{{$MMPED_DATA:data}}/Caltech/'
load, resize = dict(type='LoadImageFromSeq'), dict(type='Resize', scale_factor=2.0)
labels, pack = dict(type='LoadPedAnnotations'), dict(type='PackPedInputs')
flip = dict(type='RandomFlip', prob=0.5)
train_dataloader = dict(
    dataset=dict(
        data_root=data_root,
        ann_file='anno_train10x_alignedby_RotatedFilters',
        data_prefix=dict(img=''),
        reader=dict(sets='train', step=3, people=['person']),
        pipeline=[load, labels, dict(resize, clip_object_border=False), flip, pack],
    )
)
val_dataloader = dict(
    dataset=dict(
        data_root=data_root,
        ann_file='anno_test_1xnew',
        data_prefix=dict(img=''),
        reader=dict(sets='test', step=30),
        pipeline=[load, resize, labels, pack],
    )
)
test_dataloader = val_dataloader
val_evaluator = dict(protocol='caltech')
test_evaluator = val_evaluator

param_scheduler = [
    dict(type='LinearLR', start_factor=0.001, by_epoch=False, end=500),
    dict(type='MultiStepLR', by_epoch=False, milestones=[120000]),
]
train_cfg = dict(max_iters=160000)
