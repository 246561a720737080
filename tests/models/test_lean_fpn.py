import pytest
import torch
from mmdet.models.necks import FPN

from mmped.models.lean_fpn import LeanFPN


@pytest.mark.parametrize('layout', [torch.contiguous_format, torch.channels_last])
@pytest.mark.parametrize(
    'options',
    [
        dict(num_outs=3),
        dict(num_outs=2, start_level=1),
        dict(num_outs=4),
        dict(num_outs=4, add_extra_convs='on_input'),
        dict(num_outs=3, act_cfg=dict(type='ReLU')),
        dict(num_outs=3, upsample_cfg=dict(mode='bilinear')),
    ],
    ids=str,
)
def test_equals_the_stock_fpn_in_values_and_gradients(options, layout):
    results = []
    for kind in (FPN, LeanFPN):
        torch.manual_seed(0)
        neck = kind([2, 3, 4], 5, **options)
        # One step is exactly twofold, and the other is not.
        shapes = [(2, 2, 10, 14), (2, 3, 5, 7), (2, 4, 3, 4)]
        maps = neck([torch.randn(shape).to(memory_format=layout) for shape in shapes])
        sum(level.square().mean() for level in maps).backward()
        results.append((maps, [parameter.grad for parameter in neck.parameters()]))
    torch.testing.assert_close(*results)
