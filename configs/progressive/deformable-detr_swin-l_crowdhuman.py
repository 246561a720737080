# Swin-L, pretrained on ImageNet-22k.
_base_ = './deformable-detr_r50_crowdhuman.py'

releases = 'https://github.com/SwinTransformer/storage/releases/download/v1.0.0/'
model = dict(
    backbone=dict(
        _delete_=True,
        type='SwinTransformer',
        embed_dims=192,
        depths=[2, 2, 18, 2],
        num_heads=[6, 12, 24, 48],
        window_size=7,
        drop_path_rate=0.2,
        out_indices=(1, 2, 3),
        convert_weights=True,
        init_cfg=dict(
            type='Pretrained', checkpoint=releases + 'swin_large_patch4_window7_224_22k.pth'
        ),
    ),
    neck=dict(in_channels=[384, 768, 1536]),
)
