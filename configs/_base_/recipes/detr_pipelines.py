# DETR's augmentation. It clips boxes to the image.
resize = dict(
    type='RandomChoiceResize',
    scales=[(1333, side) for side in range(480, 801, 32)],
    keep_ratio=True,
    backend='pillow',
)
crop = [
    dict(resize, scales=[(4200, side) for side in (400, 500, 600)]),
    dict(
        type='RandomCrop',
        crop_type='absolute_range',
        crop_size=(384, 600),
        allow_negative_crop=True,
    ),
]
detr_train_pipeline = [
    dict(type='LoadImageFromFile'),
    dict(type='LoadPedAnnotations'),
    dict(type='RandomFlip', prob=0.5),
    dict(type='RandomChoice', transforms=[[resize], [*crop, resize]]),
    dict(type='PackPedInputs'),
]
detr_test_pipeline = [
    dict(type='LoadImageFromFile'),
    dict(type='Resize', scale=(1333, 800), keep_ratio=True, backend='pillow'),
    dict(type='LoadPedAnnotations'),
    dict(type='PackPedInputs'),
]
