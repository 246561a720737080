# The optimiser of Faster R-CNN's quickstart, and its backbone as `small_backbone`.
_base_ = './quickstart.py'

small_backbone = dict(depth=18, base_channels=32, frozen_stages=-1, norm_eval=False, init_cfg=None)
optim_wrapper = dict(optimizer=dict(lr=2e-3), clip_grad=dict(max_norm=10))
