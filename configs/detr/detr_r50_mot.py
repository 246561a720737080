# Fine-tunes COCO's weights at 640×384, in minutes on a CPU. Copy it for your own data.
_base_ = [
    '../_base_/models/detr_r50.py',
    '../_base_/datasets/mot.py',
    '../_base_/default_runtime.py',
]

train_cfg = dict(type='IterBasedTrainLoop', max_iters=100, val_interval=100)
