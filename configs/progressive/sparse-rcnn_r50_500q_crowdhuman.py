# The baseline, with the recipe of Iter-E2EDET's code.
_base_ = [
    '../_base_/models/sparse-rcnn_r50.py',
    '../_base_/datasets/crowdhuman.py',
    '../_base_/recipes/iter-e2edet_55k.py',
    '../_base_/default_runtime.py',
]

# This recipe clips full-body boxes to the image, for training and in its predictions.
train_pipeline = [
    dict(type='LoadImageFromFile'),
    dict(type='LoadPedAnnotations'),
    dict(type='RandomFlip', prob=0.5),
    dict(
        type='RandomChoiceResize',
        scales=[(1500, side) for side in range(640, 801, 32)],
        keep_ratio=True,
        backend='pillow',
    ),
    dict(type='PackPedInputs'),
]
test_pipeline = [
    dict(type='LoadImageFromFile'),
    dict(type='Resize', scale=(1333, 800), keep_ratio=True, backend='pillow'),
    dict(type='LoadPedAnnotations'),
    dict(type='PackPedInputs'),
]
train_dataloader = dict(dataset=dict(pipeline=train_pipeline))
val_dataloader = dict(dataset=dict(pipeline=test_pipeline))
test_dataloader = val_dataloader
# The published figures count detections that score this much.
model = dict(test_cfg=dict(score_thr=0.05))
