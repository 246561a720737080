# The baseline, fine-tuned from CrowdHuman on the same schedule. The authors released no config.
_base_ = [
    '../_base_/models/sparse-rcnn_r50.py',
    '../_base_/datasets/citypersons.py',
    '../_base_/recipes/iter-e2edet_55k.py',
    '../_base_/default_runtime.py',
]

load_from = 'work_dirs/sparse-rcnn_r50_500q_crowdhuman/iter_55000.pth'
# This benchmark scores boxes that pass the image's edge as they are.
model = dict(backbone=dict(init_cfg=None), test_cfg=dict(clip=False))
# People outside the reasonable subset become ignore regions.
train_dataloader = dict(dataset=dict(height=(50, None), visibility=(0.65, None)))
