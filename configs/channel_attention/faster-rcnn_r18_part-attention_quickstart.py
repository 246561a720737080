_base_ = '../baselines/faster-rcnn_r18_quickstart.py'

pose = dict(convs=2, hidden_channels=32)
attention = dict(type='PartGuidedAttention', hidden_channels=16, keypoints=pose)
model = dict(roi_head=dict(modulators=[attention]))
train_dataloader = dict(dataset=dict(reader=dict(keypoints=True)))
