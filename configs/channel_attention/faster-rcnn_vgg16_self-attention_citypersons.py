_base_ = '../baselines/faster-rcnn_vgg16_citypersons.py'

model = dict(roi_head=dict(modulators=[dict(type='SelfGuidedAttention')]))
