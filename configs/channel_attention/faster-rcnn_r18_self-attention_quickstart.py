_base_ = '../baselines/faster-rcnn_r18_quickstart.py'

# The paper's reduction of 16 would leave two of these 32 channels.
model = dict(roi_head=dict(modulators=[dict(type='SelfGuidedAttention', reduction=4)]))
