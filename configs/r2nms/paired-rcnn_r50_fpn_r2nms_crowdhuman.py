# The paired-box model. masked=False gives the paper's plain concatenation.
_base_ = '../baselines/faster-rcnn_r50_fpn_crowdhuman.py'

model = dict(
    rpn_head=dict(branches=dict(visible=dict(type='PairedDeltaBranch'))),
    roi_head=dict(
        type='PairedRoIHead',
        bbox_roi_extractor=dict(type='PairedRoIExtractor', masked=True),
        bbox_head=dict(in_channels=2 * 256),
        suppression=dict(type='R2NMS'),
    ),
    train_cfg=dict(
        rpn=dict(assigner=dict(type='PairedAssigner', part_thr=0.7)),
        rcnn=dict(assigner=dict(type='PairedAssigner', part_thr=0.5)),
    ),
)
