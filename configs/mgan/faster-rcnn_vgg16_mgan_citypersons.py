_base_ = './faster-rcnn_vgg16_mgan-baseline_citypersons.py'

model = dict(
    roi_head=dict(
        modulators=[dict(type='MaskGuidedAttention')],
        extra_losses=[dict(type='OcclusionSensitiveLoss')],
    )
)
