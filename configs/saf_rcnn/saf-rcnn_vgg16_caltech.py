# The paper's network, with an RPN for its ACF proposals. The schedule is recalled from the paper,
# unchecked. It has not been trained in full.
_base_ = [
    '../_base_/models/faster-rcnn_vgg16.py',
    '../_base_/datasets/caltech_720.py',
    '../_base_/recipes/by_epoch.py',
]

# Three blocks are shared, and each sub-network has its own fourth and fifth.
pretrained = dict(type='Pretrained', checkpoint='hf://timm/vgg16.tv_in1k')
model = dict(
    backbone=dict(_delete_=True, type='VGG16Blocks', out_blocks=(3,), init_cfg=pretrained),
    neck=dict(
        _delete_=True,
        type='TwinNeck',
        each='VGG16Blocks',
        first=4,
        unpooled=(5,),
        init_cfg=pretrained,
    ),
    rpn_head=dict(in_channels=2 * 512),
    roi_head=dict(type='ScaleAwareRoIHead', bbox_head=dict(fc_out_channels=4096)),
)

train_dataloader = dict(batch_size=1, sampler=dict(type='DefaultSampler'))

auto_scale_lr = dict(enable=False, base_batch_size=1)
optim_wrapper = dict(
    type='OptimWrapper',
    optimizer=dict(type='SGD', lr=1e-3, momentum=0.9, weight_decay=5e-4),
    clip_grad=dict(max_norm=35),
)
param_scheduler = [dict(type='MultiStepLR', milestones=[4])]
train_cfg = dict(type='EpochBasedTrainLoop', max_epochs=7, val_interval=1)
