# Pedestron's Cascade R-CNN: MMDetection's, with ignore regions, filled-box masks and Soft-NMS.
_base_ = 'mmdet::_base_/models/cascade-mask-rcnn_r50_fpn.py'

extractor = dict(type='GatherRoIExtractor', roi_layer=dict(sampling_ratio=2))
model = _base_.model
model.merge(
    dict(
        data_preprocessor=dict(pad_mask=False),
        backbone=dict(type='FoldedResNet', init_cfg=dict(checkpoint='hf://timm/resnet50.tv_in1k')),
        rpn_head=dict(type='PedRPNHead', ignore_share=0.7, bbox_coder=dict(clip_border=False)),
        roi_head=dict(
            type='FilledBoxCascadeRoIHead',
            ignore_share=0.7,
            bbox_roi_extractor=extractor,
            mask_roi_extractor=extractor,
            mask_head=dict(num_classes=1, class_agnostic=True),
        ),
        test_cfg=dict(rcnn=dict(score_thr=0.001, nms=dict(type='soft_nms'))),
    )
)
for _head in model.roi_head.bbox_head:
    _head.merge(dict(num_classes=1, bbox_coder=dict(clip_border=False)))
for _stage in (model.train_cfg.rpn, *model.train_cfg.rcnn):
    _stage.assigner.ignore_iof_thr = 0.7
# Stock anchors must lie inside the image, which whole boxes need not.
model.train_cfg.rpn.allowed_border = -1
