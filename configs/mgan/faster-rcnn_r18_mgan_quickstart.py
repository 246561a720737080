_base_ = '../baselines/faster-rcnn_r18_quickstart.py'

model = dict(
    roi_head=dict(
        modulators=[dict(type='MaskGuidedAttention', hidden_channels=32)],
        extra_losses=[dict(type='OcclusionSensitiveLoss')],
    )
)
