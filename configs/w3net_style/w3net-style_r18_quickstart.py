_base_ = '../baselines/faster-rcnn_r18_quickstart.py'

model = dict(
    rpn_head=dict(
        type='GroundRPNHead',
        ground=dict(
            type='GroundProposer',
            in_channels=32,
            feat_channels=16,
            right_m=(-9, 9),
            ahead_m=(3, 25),
            proposals=60,
        ),
    ),
    roi_head=dict(
        branches=dict(
            parts=dict(type='PartVisibilityBranch', reduced_channels=8, hidden_channels=16)
        )
    ),
)

# The same crowds, with their depth maps.
pack = dict(type='PackDepthInputs')
train_dataloader = dict(
    dataset=dict(crowd_cfg=dict(depth=True), pipeline=[*_base_.train_pipeline[:-1], pack])
)
val_dataloader = dict(
    dataset=dict(crowd_cfg=dict(depth=True), pipeline=[*_base_.test_pipeline[:-1], pack])
)
test_dataloader = val_dataloader
