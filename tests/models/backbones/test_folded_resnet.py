import pytest
import torch
from mmdet.models.backbones import ResNet

from mmped.models.backbones import FoldedResNet


def pair(**options):
    torch.manual_seed(0)
    options = {'depth': 18, 'base_channels': 4, **options}
    stock, ours = ResNet(**options), FoldedResNet(**options)
    for name, tensor in stock.state_dict().items():
        if tensor.dim() == 1:
            tensor.uniform_(0.5, 1.5) if name.endswith(('weight', 'var')) else tensor.normal_(
                0, 0.2
            )
    ours.load_state_dict(stock.state_dict())
    for model in (stock, ours):
        model.double().train()
    return stock, ours


@pytest.mark.parametrize(
    'options',
    [
        dict(),
        dict(depth=50, frozen_stages=1),
        dict(depth=50, style='caffe', deep_stem=True, avg_down=True),
        dict(strides=(1, 2, 2, 1), dilations=(1, 1, 1, 2), norm_eval=False, frozen_stages=1),
        dict(norm_cfg=dict(type='GN', num_groups=2)),
    ],
    ids=str,
)
def test_equals_the_stock_resnet_in_outputs_gradients_and_statistics(options):
    images = torch.randn(2, 3, 40, 56, dtype=torch.float64)
    results = []
    for model in pair(**options):
        maps = model(images)
        sum(level.square().mean() for level in maps).backward()
        results.append((maps, [p.grad for p in model.parameters()], model.state_dict()))
    torch.testing.assert_close(*results)


def test_follows_weights_that_change_behind_autograds_back():
    stock, ours = pair()
    images = torch.randn(1, 3, 32, 32, dtype=torch.float64)
    with torch.no_grad():
        ours(images)
        for model in (stock, ours):
            model.bn1.weight.data.mul_(2)  # as mmengine's weight averaging does
        torch.testing.assert_close(ours(images), stock(images))


@pytest.mark.parametrize('layout', [torch.contiguous_format, torch.channels_last])
def test_outputs_have_the_layout_of_the_input(layout):
    maps = FoldedResNet(18, base_channels=4)(torch.randn(2, 3, 64, 64).to(memory_format=layout))
    assert all(level.is_contiguous(memory_format=layout) for level in maps)
