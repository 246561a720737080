import pytest
import torch
from mmdet.models.roi_heads.roi_extractors import SingleRoIExtractor
from mmdet.registry import MODELS
from mmengine.hub import get_config

from mmped.errors import InputError
from mmped.models.roi_extractor import GatherRoIExtractor
from tests.models.progressive.helpers import batch

STRIDES = (4, 8, 16)


def inputs(levels=3):
    torch.manual_seed(0)
    maps = [torch.randn(2, 5, 320 // s, 400 // s, requires_grad=True) for s in STRIDES[:levels]]
    corners = torch.rand(40, 2) * 400 - 50
    extents = torch.rand(40, 1) * torch.rand(40, 2) * 500
    return maps, torch.cat([torch.randint(2, (40, 1)), corners, corners + extents], 1)


def extractors(levels=3, **layer):
    layer = {'type': 'RoIAlign', 'output_size': 7, 'sampling_ratio': 2, **layer}
    return [kind(layer, 5, STRIDES[:levels]) for kind in (GatherRoIExtractor, SingleRoIExtractor)]


@pytest.mark.parametrize(
    'layer',
    [dict(), dict(sampling_ratio=0), dict(aligned=False), dict(output_size=(3, 5))],
    ids=str,
)
@pytest.mark.parametrize(('levels', 'scale'), [(3, None), (3, 1.5), (1, 1.5)])
def test_equals_the_stock_extractor_in_values_and_gradients(layer, levels, scale):
    maps, rois = inputs(levels)
    results = []
    for extractor in extractors(levels, **layer):
        pooled = extractor(maps, rois, scale)
        assert pooled.is_contiguous()
        results.append((pooled, torch.autograd.grad(pooled.square().sum(), maps)))
    torch.testing.assert_close(*results, atol=1e-3, rtol=1e-4)


def test_takes_channels_last_bfloat16_without_rounding_the_boxes():
    maps, rois = inputs()
    ours, stock = extractors()
    maps = [level.detach().to(torch.bfloat16, memory_format=torch.channels_last) for level in maps]
    expected = stock([level.float().contiguous() for level in maps], rois)
    torch.testing.assert_close(ours(maps, rois).float(), expected, atol=0.02, rtol=0)


def test_the_path_for_gpus_agrees():
    maps, rois = inputs()
    ours, _ = extractors()
    kernel = ours._run_kernel(maps, None, rois)
    torch.testing.assert_close(kernel, ours.pooler(maps)(rois), atol=1e-4, rtol=0)


@pytest.mark.parametrize('ratio', [0, 2])
def test_no_rois(ratio):
    maps, rois = inputs()
    pooled = extractors(sampling_ratio=ratio)[0](maps, rois[:0])
    pooled.sum().backward()
    assert pooled.shape == (0, 5, 7, 7)
    assert not maps[0].grad.any()


def test_refuses_pooling_that_it_would_get_wrong():
    with pytest.raises(InputError, match='average RoIAlign'):
        extractors(pool_mode='max')


@torch.no_grad()
def test_drops_into_a_stock_config():
    cfg = get_config('mmdet::faster_rcnn/faster-rcnn_r50_fpn_1x_coco.py').model
    cfg.backbone.update(depth=18, base_channels=4)
    cfg.neck.in_channels = [4, 8, 16, 32]
    cfg.roi_head.bbox_head.update(fc_out_channels=8, num_classes=1)
    cfg.test_cfg.rpn.max_per_img = 20
    torch.manual_seed(0)
    stock = MODELS.build(cfg).eval()
    cfg.backbone.type, cfg.neck.type = 'FoldedResNet', 'LeanFPN'
    cfg.roi_head.bbox_roi_extractor.type = 'GatherRoIExtractor'
    ours = MODELS.build(cfg).eval()
    ours.load_state_dict(stock.state_dict())
    images, samples = batch()
    torch.testing.assert_close(ours(images, samples), stock(images, samples), atol=1e-4, rtol=0)
