# AR-Ped as its authors built it: three phases at stride 16, and a second VGG-16 on crops.
_base_ = './single-stage_r50.py'

vgg16 = dict(
    type='VGG16Blocks', init_cfg=dict(type='Pretrained', checkpoint='hf://timm/vgg16.tv_in1k')
)
model = dict(
    type='ARPed',
    data_preprocessor=dict(pad_size_divisor=16),
    backbone=dict(vgg16, _delete_=True, out_blocks=(3, 4, 5)),
    neck=None,
    bbox_head=dict(
        type='ARPedHead',
        in_channels=[256, 512, 512],
        phase_channels=[[128, 256, 512], [256, 512]],
        feat_channels=512,
        anchor_generator=dict(
            type='AnchorGenerator',
            strides=[16],
            scales=[1.6 * 1.385**step for step in range(9)],
            ratios=[1 / 0.41],
            center_offset=0.5,
        ),
        bbox_coder=dict(type='DeltaXYWHBBoxCoder', target_stds=[0.1, 0.1, 0.2, 0.2]),
        loss_bbox=dict(type='SmoothL1Loss', loss_weight=5.0),
    ),
    crop_classifier=dict(
        type='CropClassifier',
        backbone=vgg16,
        channels=512,
        grid=7,
        dense_channels=[4096, 4096],
        crop_size=(112, 112),
        padding=0.2,
        top=20,
        pos_iou_thr=0.7,
        height_unit=50,
        residual=False,
    ),
    train_cfg=dict(
        assigners=[
            dict(type='BestBoxesAssigner', pos_iou_thr=iou, neg_iou_thr=iou)
            for iou in (0.4, 0.5, 0.6)
        ]
    ),
    test_cfg=dict(score_thr=0.01, max_per_img=100),
)
