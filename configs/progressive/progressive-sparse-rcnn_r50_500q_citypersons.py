_base_ = './sparse-rcnn_r50_500q_citypersons.py'

model = dict(progressive=dict(accept_score=0.7, neighbour_iou=0.4))
load_from = 'work_dirs/progressive-sparse-rcnn_r50_500q_crowdhuman/iter_55000.pth'
