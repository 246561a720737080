# The paper's recipe. It has not been run in full.
_base_ = '../baselines/faster-rcnn_vgg16_citypersons.py'

model = dict(
    # A ResNet-50 dilated to stride 8. The reduction to 512 channels is our choice.
    backbone=dict(
        _delete_=True,
        type='FoldedResNet',
        depth=50,
        strides=(1, 2, 1, 1),
        dilations=(1, 1, 2, 4),
        out_indices=(3,),
        frozen_stages=1,
        init_cfg=dict(type='Pretrained', checkpoint='hf://timm/resnet50.tv_in1k'),
    ),
    neck=dict(_delete_=True, type='ChannelMapper', in_channels=[2048], out_channels=512),
    roi_head=dict(
        bbox_head=dict(loss_bbox=dict(type='SmoothL1Loss', beta=0.25)),
        extra_losses=[dict(type='RepLoss', gt_sigma=1.0, box_sigma=0.0)],
    ),
    train_cfg=dict(rcnn=dict(sampler=dict(type='OHEMSampler'))),
)

optim_wrapper = dict(optimizer=dict(lr=0.016, weight_decay=1e-4))
param_scheduler = [
    dict(type='LinearLR', start_factor=0.001, by_epoch=False, end=500),
    dict(type='MultiStepLR', by_epoch=False, milestones=[60000]),
]
train_cfg = dict(max_iters=80000)
