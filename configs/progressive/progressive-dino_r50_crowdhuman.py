# Our extension: no progressive DINO has been published.
_base_ = './dino_r50_crowdhuman.py'

model = dict(progressive=dict(accept_score=0.7, neighbour_iou=0.4))
