_base_ = '../baselines/faster-rcnn_r18_quickstart.py'

density = dict(type='DensityBranch', reduced_channels=16, hidden_channels=16)
model = dict(roi_head=dict(branches=dict(density=density), suppression=dict(type='AdaptiveNMS')))
