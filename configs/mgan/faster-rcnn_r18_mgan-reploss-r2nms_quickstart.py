# Three papers in one head.
_base_ = './faster-rcnn_r18_mgan_quickstart.py'

visible = dict(type='PartBoxBranch', reduced_channels=16, hidden_channels=16)
model = dict(
    roi_head=dict(
        extra_losses=[dict(type='OcclusionSensitiveLoss'), dict(type='RepLoss')],
        branches=dict(visible=visible),
        suppression=dict(type='R2NMS'),
    )
)
