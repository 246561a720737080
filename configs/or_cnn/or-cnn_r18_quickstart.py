_base_ = '../baselines/faster-rcnn_r18_quickstart.py'

# From scratch, the parts must fade in, and the extra losses weigh less than in the paper.
pooling = dict(
    type='OcclusionAwarePooling',
    hidden_channels=16,
    reduced_channels=16,
    fade_in=True,
    loss_weight=0.2,
)
model = dict(
    rpn_head=dict(extra_losses=[dict(type='AggLoss')]),
    roi_head=dict(
        modulators=[pooling],
        extra_losses=[dict(type='AggLoss', target_stds=[0.1, 0.1, 0.2, 0.2], loss_weight=0.1)],
    ),
)
