_base_ = './sparse-rcnn_r50_500q_crowdhuman.py'

model = dict(num_queries=750)
