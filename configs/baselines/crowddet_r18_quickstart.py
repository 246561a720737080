_base_ = ['./faster-rcnn_r18_quickstart.py', '../_base_/models/crowddet.py']

model = _base_.crowddet
