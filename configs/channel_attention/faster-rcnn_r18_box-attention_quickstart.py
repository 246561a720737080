_base_ = '../baselines/faster-rcnn_r18_quickstart.py'

model = dict(
    roi_head=dict(modulators=[dict(type='BoxGuidedAttention', loss_weight=0.1, hidden_channels=16)])
)
