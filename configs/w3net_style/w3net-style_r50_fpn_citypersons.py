# Our own model and schedule, on Cityscapes' disparity/ and camera/. It has not been trained.
_base_ = '../baselines/faster-rcnn_r50_fpn_citypersons.py'

model = dict(
    rpn_head=dict(type='GroundRPNHead', ground=dict(type='GroundProposer', in_channels=256)),
    roi_head=dict(branches=dict(parts=dict(type='PartVisibilityBranch'))),
)

pack = dict(type='PackCityscapesDepthInputs')
train_dataloader = dict(dataset=dict(pipeline=[*_base_.train_pipeline[:-1], pack]))
val_dataloader = dict(dataset=dict(pipeline=[*_base_.test_pipeline[:-1], pack]))
test_dataloader = val_dataloader
