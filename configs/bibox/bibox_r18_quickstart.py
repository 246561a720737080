_base_ = '../baselines/faster-rcnn_r18_quickstart.py'

model = dict(
    # From scratch and at full weight, shrinking the negatives drowns out every other loss.
    roi_head=dict(type='BiBoxRoIHead', visible_weight=0.05),
    train_cfg=dict(rcnn=dict(assigner=dict(type='PairedAssigner', part_thr=0.5))),
)
