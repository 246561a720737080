# The paper's schedule, as we recall it. It has not been run in full.
_base_ = '../baselines/faster-rcnn_vgg16_citypersons.py'

smooth_l1 = dict(type='SmoothL1Loss', beta=1.0)
model = dict(
    rpn_head=dict(loss_bbox=smooth_l1, extra_losses=[dict(type='AggLoss')]),
    roi_head=dict(
        bbox_head=dict(loss_bbox=smooth_l1),
        modulators=[dict(type='OcclusionAwarePooling')],
        extra_losses=[dict(type='AggLoss', target_stds=[0.1, 0.1, 0.2, 0.2])],
    ),
)

# 2 GPUs of 1 image.
auto_scale_lr = dict(base_batch_size=2)
optim_wrapper = dict(optimizer=dict(lr=1e-3))
param_scheduler = [
    dict(type='LinearLR', start_factor=0.001, by_epoch=False, end=500),
    dict(type='MultiStepLR', by_epoch=False, milestones=[40000]),
]
train_cfg = dict(max_iters=60000)
