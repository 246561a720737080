_base_ = '../baselines/faster-rcnn_r18_quickstart.py'

# Each sub-network has its own pyramid.
model = dict(
    neck=dict(type='TwinNeck', each='LeanFPN'),
    rpn_head=dict(in_channels=2 * 32),
    roi_head=dict(type='ScaleAwareRoIHead'),
)
