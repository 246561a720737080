_base_ = './deformable-detr_swin-l_crowdhuman.py'

model = dict(progressive=dict(accept_score=0.7, neighbour_iou=0.4))
