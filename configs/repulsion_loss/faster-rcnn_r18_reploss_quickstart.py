_base_ = '../baselines/faster-rcnn_r18_quickstart.py'

model = dict(roi_head=dict(extra_losses=[dict(type='RepLoss')]))
