# MS-CNN as its authors built it for Caltech, with conv4_3 upsampled for the RoI head.
_base_ = './faster-rcnn_r50_fpn.py'

model = dict(
    backbone=dict(
        _delete_=True,
        type='VGG16Blocks',
        out_blocks=(4, 5),
        init_cfg=dict(type='Pretrained', checkpoint='hf://timm/vgg16.tv_in1k'),
    ),
    neck=dict(_delete_=True, type='MSCNNNeck', in_channels=[512, 512]),
    rpn_head=dict(
        _delete_=True,
        type='MSCNNProposalHead',
        in_channels=[512] * 4,
        anchor_generator=dict(
            type='UprightAnchorGenerator',
            strides=[8, 16, 32, 64],
            heights=[(60, 84), (120, 168), (240, 336), (480,)],
            aspect_ratio=0.5,
        ),
        bbox_coder=dict(type='DeltaXYWHBBoxCoder'),
        loss_bbox=dict(type='SmoothL1Loss', beta=1 / 9),
    ),
    roi_head=dict(
        bbox_roi_extractor=dict(
            type='ContextRoIExtractor',
            roi_layer=dict(output_size=(8, 4)),
            out_channels=512,
            upsampling=2,
            featmap_strides=[4],
        ),
        bbox_head=dict(
            type='ConvFCBBoxHead',
            in_channels=2 * 512,
            roi_feat_size=(8, 4),
            num_shared_convs=1,
            conv_out_channels=512,
            num_shared_fcs=1,
            fc_out_channels=2048,
        ),
    ),
    train_cfg=dict(
        rpn=dict(
            _delete_=True,
            assigners=[dict(type='BestBoxesAssigner', pos_iou_thr=0.5, neg_iou_thr=0.2)],
        )
    ),
)
