# For quickstarts: three stages of a narrow ResNet, on a picture of 48 × 48.
small_part_classifier = dict(
    type='PartCropClassifier',
    side=48,
    channels=64,
    backbone=dict(
        type='ResNet',
        depth=18,
        base_channels=16,
        num_stages=3,
        strides=(1, 2, 2),
        dilations=(1, 1, 1),
        out_indices=(2,),
        norm_eval=False,
    ),
)
