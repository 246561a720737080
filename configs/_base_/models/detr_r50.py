# MMDetection's DETR with Meta's COCO weights, for people only.
attention = dict(
    embed_dims=256,
    num_heads=8,
    batch_first=True,
    # mmcv's shorter `dropout=0.1` would also change the default of every attention built later.
    attn_drop=0.1,
    dropout_layer=dict(type='Dropout', drop_prob=0.1),
)
ffn = dict(embed_dims=256, feedforward_channels=2048, ffn_drop=0.1)
model = dict(
    type='DETR',
    num_queries=100,
    data_preprocessor=dict(
        type='DetDataPreprocessor',
        mean=[123.675, 116.28, 103.53],
        std=[58.395, 57.12, 57.375],
        bgr_to_rgb=True,
    ),
    backbone=dict(
        type='FoldedResNet',
        depth=50,
        out_indices=(3,),
        frozen_stages=1,
        norm_cfg=dict(type='BN', requires_grad=False),
    ),
    neck=dict(
        type='ChannelMapper', in_channels=[2048], out_channels=256, kernel_size=1, act_cfg=None
    ),
    positional_encoding=dict(num_feats=128, normalize=True),
    encoder=dict(num_layers=6, layer_cfg=dict(self_attn_cfg=attention, ffn_cfg=ffn)),
    decoder=dict(
        num_layers=6, layer_cfg=dict(self_attn_cfg=attention, cross_attn_cfg=attention, ffn_cfg=ffn)
    ),
    bbox_head=dict(type='SubsetDETRHead', classes=[1]),
    train_cfg=dict(
        assigner=dict(
            type='HungarianAssigner',
            match_costs=[
                dict(type='ClassificationCost', weight=1.0),
                dict(type='BBoxL1Cost', weight=5.0, box_format='xywh'),
                dict(type='IoUCost', iou_mode='giou', weight=2.0),
            ],
        )
    ),
    test_cfg=dict(),
)
load_from = 'hf-detr:hf://facebook/detr-resnet-50@1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b'
# Its scores run high, and those below this are mostly repeats.
confident_score = 0.8

auto_scale_lr = dict(enable=False, base_batch_size=2)
optim_wrapper = dict(
    type='OptimWrapper',
    optimizer=dict(type='AdamW', lr=2e-5, weight_decay=1e-4, fused=True),
    clip_grad=dict(max_norm=0.1),
    paramwise_cfg=dict(custom_keys=dict(backbone=dict(lr_mult=0.1))),
)
param_scheduler = [
    dict(type='LinearLR', start_factor=0.05, by_epoch=False, end=20),
    dict(type='CosineAnnealingLR', by_epoch=False, begin=20),
]
randomness = dict(seed=0)
