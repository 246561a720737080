_base_ = '../baselines/faster-rcnn_r18_quickstart.py'

model = dict(
    rpn_head=dict(extra_losses=[dict(type='AggLoss')]),
    roi_head=dict(
        modulators=[dict(type='OcclusionAwarePooling', hidden_channels=16, reduced_channels=16)],
        extra_losses=[dict(type='AggLoss', target_stds=[0.1, 0.1, 0.2, 0.2])],
    ),
)
