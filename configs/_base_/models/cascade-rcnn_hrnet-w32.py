# Pedestron's Cascade R-CNN on HRNetV2-W32, whose batch norm learns.
_base_ = './cascade-rcnn_r50_fpn.py'

widths = [32, 64, 128, 256]
stages = {
    f'stage{branches}': dict(
        num_modules=modules,
        num_branches=branches,
        block='BASIC',
        num_blocks=[4] * branches,
        num_channels=widths[:branches],
    )
    for branches, modules in ((2, 1), (3, 4), (4, 3))
}
first = dict(num_modules=1, num_branches=1, block='BOTTLENECK', num_blocks=[4], num_channels=[64])
model = dict(
    backbone=dict(
        _delete_=True,
        type='HRNet',
        extra=dict(stage1=first, **stages),
        norm_eval=False,
        init_cfg=dict(type='Pretrained', checkpoint='hf://timm/hrnet_w32.ms_in1k'),
    ),
    neck=dict(_delete_=True, type='HRFPN', in_channels=widths, out_channels=256),
)
