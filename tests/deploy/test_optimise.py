import copy

import pytest
import torch
from mmcv.cnn import ConvModule
from mmcv.cnn.bricks.transformer import FFN, MultiheadAttention
from mmdet.models.backbones import ResNet
from torch import nn

from mmped import zoo
from mmped.deploy import fused
from mmped.deploy.optimise import optimise
from mmped.deploy.structures import Frame
from mmped.deploy.torch_model import TorchModel
from tests.detectors import noise, random_detector, share_alike

LAYERS = {
    'basic blocks': lambda: ResNet(18, base_channels=8),
    'bottlenecks': lambda: ResNet(50, base_channels=4, style='caffe', avg_down=True),
    'dilated': lambda: ResNet(18, base_channels=8, strides=(1, 2, 2, 1), dilations=(1, 1, 1, 2)),
    'batch norm': lambda: ConvModule(3, 32, 3, 2, 1, bias=True, norm_cfg=dict(type='BN')),
    'group norm': lambda: ConvModule(3, 32, 1, norm_cfg=dict(type='GN', num_groups=4)),
    'sequence': lambda: nn.Sequential(
        nn.Conv2d(3, 33, 3), nn.ReLU(), nn.Conv2d(33, 33, 3, groups=3)
    ),
}
# W3Net-style reads depth maps from files, and a forecaster is no detector.
QUICKSTARTS = [
    path.stem
    for path in zoo.shipped_configs()
    if path.stem.endswith('quickstart') and path.parent.name not in ('laformer', 'w3net_style')
]


def pair(layer, dtype=torch.float32):
    for name, tensor in layer.state_dict().items():
        if tensor.ndim == 1:
            tensor.uniform_(0.5, 1) if name.endswith(('weight', 'var')) else tensor.normal_(0, 0.2)
    stock = nn.ModuleList([layer]).eval().requires_grad_(False)
    ours = optimise(copy.deepcopy(stock), dtype)
    assert any(type(module).__module__ == fused.__name__ for module in ours.modules())
    return ours[0], stock[0]


@pytest.mark.parametrize('onednn', [True, False])
@pytest.mark.parametrize('name', LAYERS)
def test_fused_layers_equal_stock_ones_in_any_size_and_layout(name, onednn, monkeypatch):
    torch.manual_seed(0)
    if not onednn:
        monkeypatch.setattr(fused, '_has_onednn', lambda _: False)
    ours, stock = pair(LAYERS[name]())
    for shape, layout in [
        ((2, 64, 96), torch.contiguous_format),
        ((1, 70, 50), torch.channels_last),
    ]:
        images = torch.randn(shape[0], 3, *shape[1:]).contiguous(memory_format=layout)
        results = ours(images)
        torch.testing.assert_close(results, stock(images), atol=1e-4, rtol=1e-4)
        maps = results if isinstance(results, tuple) else [results]
        assert all(level.is_contiguous(memory_format=layout) for level in maps)


@pytest.mark.parametrize('capability', ['AVX2', 'AVX512'])
def test_wide_blocks_equal_stock_ones_with_or_without_winograd(capability, monkeypatch):
    torch.manual_seed(0)
    monkeypatch.setattr(torch.backends.cpu, 'get_cpu_capability', lambda: capability)
    stages = dict(num_stages=1, strides=(1,), dilations=(1,), out_indices=(0,))
    ours, stock = pair(ResNet(18, base_channels=256, **stages))
    assert ours.stages[0][0].last.winograd == (capability == 'AVX2')
    for images in (torch.randn(2, 3, 68, 76), torch.randn(1, 3, 16, 16)):
        torch.testing.assert_close(ours(images), stock(images), atol=1e-4, rtol=1e-4)


def test_bfloat16_stays_inside_the_layers():
    torch.manual_seed(0)
    ours, stock = pair(LAYERS['basic blocks'](), torch.bfloat16)
    images = torch.randn(1, 3, 64, 64)
    torch.testing.assert_close(ours(images), stock(images), atol=0.05, rtol=0.05)
    assert not torch.equal(ours(images)[0], stock(images)[0])


def test_a_convolution_takes_no_rois():
    ours, _ = pair(LAYERS['batch norm']())
    assert ours(torch.zeros(0, 3, 8, 8)).shape == (0, 32, 4, 4)


@pytest.mark.parametrize('rows', [5, 2200])
def test_transformer_layers_equal_stock_ones(rows):
    torch.manual_seed(0)
    x, memory = torch.randn(2, rows, 64), torch.randn(2, 7, 64)
    ours, stock = pair(FFN(64, 128))
    torch.testing.assert_close(ours(x), stock(x))
    ours, stock = pair(MultiheadAttention(64, 4, batch_first=True))
    for mask in (None, torch.arange(7).expand(2, -1) > 4):
        options = dict(key=memory, query_pos=x.flip(1), key_padding_mask=mask)
        torch.testing.assert_close(ours(x, **options), stock(x, **options))


@pytest.mark.slow
@pytest.mark.parametrize('name', QUICKSTARTS)
def test_every_detector_finds_the_same_when_optimised_and_runs_in_bfloat16(name):
    cfg, model = random_detector(name)
    frames = [Frame(noise(96, 128))]
    (expected,) = TorchModel(model, cfg)(frames)
    (found,) = TorchModel(optimise(copy.deepcopy(model)), cfg)(frames)
    assert share_alike(found, expected) >= 0.9
    (rounded,) = TorchModel(optimise(model, torch.bfloat16), cfg, bfloat16=True)(frames)
    assert rounded.boxes.dtype == rounded.scores.dtype == expected.boxes.dtype
    assert rounded.scores.max() == pytest.approx(expected.scores.max(), abs=0.05)
