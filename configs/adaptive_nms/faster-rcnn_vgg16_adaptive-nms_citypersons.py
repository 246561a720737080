# As in the paper, the density subnet is on the RPN, and each proposal carries its anchor's density.
_base_ = '../baselines/faster-rcnn_vgg16_citypersons.py'

model = dict(
    rpn_head=dict(branches=dict(density=dict(type='DensityBranch'))),
    roi_head=dict(from_proposals=['density'], suppression=dict(type='AdaptiveNMS')),
)
