# The one-level Faster R-CNN of the CityPersons papers: stride 8, and 11 anchors from 40 to 550
# pixels tall, all 0.41 as wide.
_base_ = './faster-rcnn_r50_fpn.py'

model = dict(
    data_preprocessor=dict(pad_size_divisor=8),
    backbone=dict(
        _delete_=True,
        type='VGG16Stride8',
        init_cfg=dict(type='Pretrained', checkpoint='hf://timm/vgg16.tv_in1k'),
    ),
    neck=None,
    rpn_head=dict(
        in_channels=512,
        feat_channels=512,
        anchor_generator=dict(
            strides=[8], ratios=[1 / 0.41], scales=[3.2 * 1.3**step for step in range(11)]
        ),
    ),
    roi_head=dict(
        bbox_roi_extractor=dict(out_channels=512, featmap_strides=[8]),
        bbox_head=dict(in_channels=512),
    ),
    train_cfg=dict(rpn_proposal=dict(nms_pre=12000, max_per_img=2000)),
    test_cfg=dict(rpn=dict(nms_pre=6000)),
)
