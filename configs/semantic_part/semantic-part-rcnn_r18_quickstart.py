_base_ = ['../baselines/faster-rcnn_r18_quickstart.py', '../_base_/models/part-classifier_small.py']

model = dict(
    type='SemanticPartRCNN',
    roi_head=dict(
        branches=dict(keypoints=dict(type='KeypointBranch', convs=2, hidden_channels=32))
    ),
    crop_classifier=_base_.small_part_classifier,
)
train_dataloader = dict(dataset=dict(reader=dict(keypoints=True)))
