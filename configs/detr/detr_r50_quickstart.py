# Fine-tunes COCO's weights on generated crowds, on a CPU.
_base_ = [
    '../_base_/models/detr_r50.py',
    '../_base_/datasets/generated.py',
    '../_base_/default_runtime.py',
]

train_dataloader = dict(batch_size=2)
train_cfg = dict(type='IterBasedTrainLoop', max_iters=200, val_interval=200)
