# CSP as its authors built it: height only, on a ResNet-50 whose last stage is dilated.
model = dict(
    type='CSP',
    data_preprocessor=dict(
        type='DetDataPreprocessor',
        mean=[123.675, 116.28, 103.53],
        std=[58.395, 57.12, 57.375],
        bgr_to_rgb=True,
        pad_size_divisor=16,
    ),
    backbone=dict(
        type='FoldedResNet',
        depth=50,
        strides=(1, 2, 2, 1),
        dilations=(1, 1, 1, 2),
        out_indices=(1, 2, 3),
        frozen_stages=1,
        norm_eval=False,
        init_cfg=dict(type='Pretrained', checkpoint='hf://timm/resnet50.tv_in1k'),
    ),
    neck=dict(type='CSPNeck', in_channels=[512, 1024, 2048], out_channels=256),
    bbox_head=dict(type='CSPHead', in_channels=768, feat_channels=256, aspect_ratio=0.41),
    test_cfg=dict(
        nms_pre=1000, score_thr=0.1, nms=dict(type='nms', iou_threshold=0.5), max_per_img=100
    ),
)

# Validation and checkpoints use a moving average of the weights and batch-norm statistics.
custom_hooks = [dict(type='EMAHook', momentum=0.001, update_buffers=True)]
