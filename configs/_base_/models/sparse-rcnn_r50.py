# Sparse R-CNN as Iter-E2EDET builds it. Unlike MMDetection's, all of batch norm is frozen.
model = dict(
    type='PedSparseRCNN',
    num_classes=1,
    num_queries=500,
    num_stages=6,
    width=256,
    ffn_width=2048,
    dynamic_width=64,
    data_preprocessor=dict(
        type='DetDataPreprocessor',
        mean=[123.675, 116.28, 103.53],
        std=[58.395, 57.12, 57.375],
        bgr_to_rgb=True,
        pad_size_divisor=32,
    ),
    backbone=dict(
        type='FoldedResNet',
        depth=50,
        frozen_stages=1,
        norm_cfg=dict(type='BN', requires_grad=False),
        init_cfg=dict(type='Pretrained', checkpoint='hf://timm/resnet50.tv_in1k'),
    ),
    neck=dict(type='LeanFPN', in_channels=[256, 512, 1024, 2048], out_channels=256, num_outs=4),
)
