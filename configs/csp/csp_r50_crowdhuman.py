# The paper has no CrowdHuman recipe. This is its CityPersons one, adapted to varied poses and
# crowds, and it has not been trained in full.
_base_ = [
    '../_base_/models/csp_r50.py',
    '../_base_/datasets/crowdhuman.py',
    '../_base_/default_runtime.py',
]

model = dict(
    bbox_head=dict(aspect_ratio=None),
    test_cfg=dict(nms_pre=5000, score_thr=0.05, max_per_img=500),
)

train_pipeline = [
    dict(type='LoadImageFromFile'),
    dict(type='LoadPedAnnotations'),
    dict(
        type='RandomCropOrPaste', size=(1024, 800), base_size=(1400, 800), min_width=8, clip=False
    ),
    dict(type='RandomValueGain'),
    dict(type='RandomFlip', prob=0.5),
    dict(type='PackPedInputs'),
]
train_dataloader = dict(batch_size=2, dataset=dict(pipeline=train_pipeline))

# 4 GPUs of 2 images; 30 passes over the 15,000 images.
auto_scale_lr = dict(enable=False, base_batch_size=8)
optim_wrapper = dict(type='OptimWrapper', optimizer=dict(type='Adam', lr=2e-4))
train_cfg = dict(type='IterBasedTrainLoop', max_iters=56250, val_interval=1875)
