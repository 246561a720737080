# The backbones and the schedule are our choice. It has not been run in full.
_base_ = [
    '../_base_/models/faster-rcnn_vgg16.py',
    '../_base_/datasets/caltech.py',
    '../_base_/datasets/coco_keypoints.py',
    '../_base_/default_runtime.py',
]

resnet18 = dict(
    type='ResNet',
    depth=18,
    init_cfg=dict(type='Pretrained', checkpoint='hf://timm/resnet18.tv_in1k'),
)
model = dict(
    type='SemanticPartRCNN',
    roi_head=dict(branches=dict(keypoints=dict(type='KeypointBranch'))),
    crop_classifier=dict(type='PartCropClassifier', backbone=resnet18, channels=512, grid=6),
)

# Caltech has no key points, so each of its images is joined by one of COCO's.
caltech = dict(
    _base_.train_dataloader.dataset, height=(50, None), filter_cfg=dict(filter_empty_gt=True)
)
train_dataloader = dict(
    sampler=_base_.one_of_each,
    dataset=dict(_delete_=True, type='ConcatDataset', datasets=[caltech, _base_.coco_keypoints]),
)

# 4 GPUs of 2 images.
auto_scale_lr = dict(enable=False, base_batch_size=8)
optim_wrapper = dict(
    type='OptimWrapper',
    optimizer=dict(type='SGD', lr=0.002, momentum=0.9, weight_decay=5e-4),
    clip_grad=dict(max_norm=35),
)
param_scheduler = [
    dict(type='LinearLR', start_factor=0.001, by_epoch=False, end=500),
    dict(type='MultiStepLR', by_epoch=False, milestones=[40000]),
]
train_cfg = dict(type='IterBasedTrainLoop', max_iters=60000, val_interval=5000)
