# Replaces the last stage of a trained Sparse R-CNN, ours or MMDetection's, and trains only that.
# The schedule is our choice.
_base_ = './progressive-sparse-rcnn_r50_500q_crowdhuman.py'

load_from = 'work_dirs/sparse-rcnn_r50_500q_crowdhuman/iter_55000.pth'
model = dict(freeze_base=True, backbone=dict(init_cfg=None))

optim_wrapper = dict(optimizer=dict(lr=1e-4))
param_scheduler = [
    dict(type='LinearLR', start_factor=0.01, by_epoch=False, end=500),
    dict(type='MultiStepLR', milestones=[7500], gamma=0.1, by_epoch=False),
]
train_cfg = dict(max_iters=10000)
