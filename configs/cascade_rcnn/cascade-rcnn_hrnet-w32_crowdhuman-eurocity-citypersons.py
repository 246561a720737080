# The chain's last link: the target. It has not been trained in full.
_base_ = './cascade-rcnn_hrnet-w32_citypersons.py'

load_from = 'work_dirs/cascade-rcnn_hrnet-w32_crowdhuman-eurocity/epoch_20.pth'
