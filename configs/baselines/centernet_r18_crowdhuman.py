_base_ = ['../_base_/models/single-stage_r50.py', '../_base_/recipes/crowdhuman_30e.py']

model = dict(
    type='CenterNet',
    backbone=dict(
        depth=18,
        frozen_stages=-1,
        norm_eval=False,
        init_cfg=dict(checkpoint='hf://timm/resnet18.tv_in1k'),
    ),
    neck=dict(
        type='CTResNetNeck',
        in_channels=512,
        num_deconv_filters=(256, 128, 64),
        num_deconv_kernels=(4, 4, 4),
        use_dcn=False,
    ),
    bbox_head=dict(type='PedCenterNetHead', num_classes=1, in_channels=64, feat_channels=64),
    test_cfg=dict(_delete_=True, topk=500, local_maximum_kernel=3),
)

# MMDetection's 0.02 is for batches of 128.
optim_wrapper = dict(optimizer=dict(lr=0.0025), clip_grad=dict(max_norm=35))
