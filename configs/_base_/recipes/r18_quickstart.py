# The optimiser of Faster R-CNN's quickstart, and parts for the quickstarts that stand beside it.
_base_ = './quickstart.py'

optim_wrapper = dict(optimizer=dict(lr=2e-3), clip_grad=dict(max_norm=10))

small_backbone = dict(depth=18, base_channels=32, frozen_stages=-1, norm_eval=False, init_cfg=None)
# Strides 8 to 64. As in SSD, no level sees a coarser one.
unfused_neck = dict(
    type='ChannelMapper',
    in_channels=[64, 128, 256],
    out_channels=64,
    norm_cfg=dict(type='BN'),
    num_outs=4,
)
