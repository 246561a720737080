# Nothing changes in training, so the parent's weights serve.
_base_ = './faster-rcnn_r18_quickstart.py'

model = dict(test_cfg=dict(rcnn=dict(nms=dict(type='soft_nms'))))
