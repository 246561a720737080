# Trains on generated crowds, on a CPU, with nothing to download.
_base_ = ['../_base_/models/csp_r18.py', '../_base_/recipes/quickstart.py']

# Half as wide, and from scratch.
model = dict(
    backbone=dict(base_channels=32, frozen_stages=-1, init_cfg=None),
    neck=dict(in_channels=[64, 128, 256]),
)
