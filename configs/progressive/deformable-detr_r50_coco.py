# The baseline. The authors released no COCO recipe; this is Deformable DETR's own.
_base_ = [
    '../_base_/models/deformable-detr_r50.py',
    '../_base_/datasets/coco.py',
    '../_base_/recipes/deformable-detr_50e.py',
]

model = dict(
    num_classes=80,
    num_queries=300,
    ffn_width=1024,
    test_cfg=dict(max_per_img=100, score_thr=0.0, clip=True),
)
auto_scale_lr = dict(base_batch_size=32)
default_hooks = dict(checkpoint=dict(save_best='ped/coco_ap', rule='greater'))
