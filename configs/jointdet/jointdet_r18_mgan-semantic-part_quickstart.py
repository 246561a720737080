# JointDet's bodies, under MGAN's attention, rescored by their semantic parts.
_base_ = ['./jointdet_r18_quickstart.py', '../_base_/models/part-classifier_small.py']

model = dict(
    type='SemanticPartRCNN',
    roi_head=dict(
        modulators=[dict(type='MaskGuidedAttention', hidden_channels=32)],
        branches=dict(keypoints=dict(type='KeypointBranch', convs=2, hidden_channels=32)),
    ),
    crop_classifier=_base_.small_part_classifier,
)
train_dataloader = dict(dataset=dict(reader=dict(keypoints=True)))
