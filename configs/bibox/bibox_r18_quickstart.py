_base_ = '../baselines/faster-rcnn_r18_quickstart.py'

model = dict(
    roi_head=dict(type='BiBoxRoIHead'),
    train_cfg=dict(rcnn=dict(assigner=dict(type='PairedAssigner', part_thr=0.5))),
)
