# For video on two CPU cores: csp_r18_mot, whose checkpoints it takes, on smaller pictures.
_base_ = './csp_r18_mot.py'

_base_.test_pipeline[1].scale = (640, 256)
val_dataloader = dict(dataset=dict(pipeline=_base_.test_pipeline))
test_dataloader = val_dataloader
