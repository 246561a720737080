_base_ = '../baselines/faster-rcnn_r18_quickstart.py'

# Three stages of a narrow ResNet, on a quarter of the full composite's side.
small_cnn = dict(
    type='ResNet',
    depth=18,
    base_channels=16,
    num_stages=3,
    strides=(1, 2, 2),
    dilations=(1, 1, 1),
    out_indices=(2,),
    norm_eval=False,
)
model = dict(
    type='SemanticPartRCNN',
    roi_head=dict(
        branches=dict(keypoints=dict(type='KeypointBranch', convs=2, hidden_channels=32))
    ),
    crop_classifier=dict(type='PartCropClassifier', side=48, backbone=small_cnn, channels=64),
)
train_dataloader = dict(dataset=dict(reader=dict(keypoints=True)))
