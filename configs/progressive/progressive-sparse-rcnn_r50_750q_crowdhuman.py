_base_ = './sparse-rcnn_r50_750q_crowdhuman.py'

model = dict(progressive=dict(accept_score=0.7, neighbour_iou=0.4))
