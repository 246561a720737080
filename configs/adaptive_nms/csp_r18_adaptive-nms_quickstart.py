_base_ = '../csp/csp_r18_quickstart.py'

# CSP's own losses are about a tenth of other detectors'.
density = dict(type='DensityBranch', reduced_channels=8, hidden_channels=8, loss_weight=0.3)
model = dict(bbox_head=dict(branches=dict(density=density), suppression=dict(type='AdaptiveNMS')))
