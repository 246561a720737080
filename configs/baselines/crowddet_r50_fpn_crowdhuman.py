# MMDetection's own config has a learning rate of 0.002, a tenth of what reproduces its result.
_base_ = ['./faster-rcnn_r50_fpn_crowdhuman.py', '../_base_/models/crowddet.py']

model = dict(_base_.crowddet, test_cfg=dict(rcnn=dict(score_thr=0.01)))
