# Our extension: no progressive DINO has been published.
_base_ = './progressive-deformable-detr_r18_quickstart.py'

model = dict(type='PedDINO')
