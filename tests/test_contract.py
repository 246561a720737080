"""What every config promises. A new method is tested by existing."""

import json

import numpy as np
import pytest
import torch
from mmdet.registry import METRICS, MODELS
from mmengine.dataset import Compose, pseudo_collate
from mmengine.optim import build_optim_wrapper
from PIL import Image

from mmped import zoo
from mmped.engine.precision import for_cpu
from tests.shipped import DETECTORS, shipped

SIZE = (96, 64)
NARROWER = 8
# The most that a setting may be in a shrunken model, wherever it appears.
LIMITS = dict(
    feat_channels=32,
    fc_out_channels=32,
    hidden_channels=8,
    reduced_channels=8,
    num=16,
    nms_pre=30,
    ffn_width=32,
    dynamic_width=8,
    num_queries=20,
    num_encoder_layers=1,
    num_layers=2,
    conv_out_channels=8,
    dense_channels=8,
    crop_size=32,
    side=48,
    top=2,
    topk=30,
    corner_topk=32,
    num_modules=1,
    num_blocks=1,
)
PASSED = set()  # many configs differ only in their data


@pytest.fixture(params=DETECTORS, scope='module')
def cfg(request):
    return shipped(request.param)


@pytest.fixture(scope='module')
def image_path(tmp_path_factory):
    """An image, with its depth and camera in both layouts that mmped reads."""
    root = tmp_path_factory.mktemp('shot')
    for folder in ('leftImg8bit', 'Depth', 'disparity', 'camera'):
        (root / folder).mkdir()
    Image.fromarray(scene(0)['img']).save(root / 'leftImg8bit/1.jpg')
    for folder in ('Depth', 'disparity'):
        Image.fromarray(np.full(SIZE[::-1], 5000, np.uint16)).save(root / folder / '1.png')
    camera = dict(focal_px=200, horizon_px=20, height_m=1.2)
    (root / 'annotation.odgt').write_text(json.dumps(dict(ID='1', camera=camera)))
    lens, mount = dict(fx=200, fy=200, u0=48, v0=20), dict(baseline=0.5, pitch=0, z=1.2)
    (root / 'camera/1.json').write_text(json.dumps(dict(intrinsic=lens, extrinsic=mount)))
    return str(root / 'leftImg8bit/1.jpg')


def limited(value, key=None):
    """A copy of the settings within LIMITS, with no weights to download."""
    if isinstance(value, dict):
        pretrained = value.get('type') == 'Pretrained'
        return None if pretrained else type(value)({k: limited(v, k) for k, v in value.items()})
    if isinstance(value, list | tuple):
        return type(value)(limited(each, key) for each in value)
    return min(value, LIMITS[key]) if key in LIMITS and isinstance(value, int) else value


def shrunken(model):
    model = limited(model)
    backbone, neck, head = model.backbone, model.neck, model.get('bbox_head') or {}
    if backbone.type == 'HourglassNet':
        backbone.update(stage_channels=[8] * 6, stage_blocks=[1] * 6, feat_channel=8)
        head.in_channels = 8
    elif 'embed_dims' in backbone:
        backbone.update(embed_dims=backbone.embed_dims // NARROWER, depths=[2] * 4)
        neck.in_channels = [channels // NARROWER for channels in neck.in_channels]
    elif 'ResNet' in backbone.type and neck:
        backbone.base_channels = backbone.get('base_channels', 64) // NARROWER
        neck.in_channels = (np.array(neck.in_channels) // NARROWER).tolist()
        if neck.type == 'ALFNeck':  # which passes these levels on
            head.in_channels[1:-1] = neck.in_channels[1:]
    if 'width' in model:
        model.width = 32
        neck.out_channels, model.num_stages = model.width, 2
    return model


def scene(people, regions=0):
    random = np.random.default_rng(people)
    corners = random.uniform(-4, 0.7 * np.array(SIZE), (people + regions, 2))
    boxes = np.hstack([corners, corners + random.uniform((8, 20), (30, 60), corners.shape)])
    instances = [
        dict(bbox=box, vbox=box, hbox=box, bbox_label=0, ignore_flag=int(i >= people))
        for i, box in enumerate(boxes.tolist())
    ]
    return dict(
        img=random.integers(0, 256, (*SIZE[::-1], 3), np.uint8),
        img_id=0,
        img_shape=SIZE[::-1],
        ori_shape=SIZE[::-1],
        scale_factor=(1.0, 1.0),
        instances=instances,
    )


def batch(cfg, image_path, scenes):
    last = pipeline_of(cfg.train_dataloader.dataset)[-1]
    pack = last if 'Depth' in last.type else dict(type='PackPedInputs')
    pipeline = Compose([dict(type='LoadPedAnnotations'), pack])
    return pseudo_collate([pipeline(dict(each, img_path=image_path)) for each in scenes])


def pipeline_of(dataset):
    while 'pipeline' not in dataset:
        dataset = dataset.get('dataset') or dataset.datasets[0]
    return dataset.pipeline


def test_names_are_unique_and_every_method_is_described():
    configs = zoo.shipped_configs()
    assert len({path.name for path in configs}) == len(configs)
    for folder in {path.parent for path in configs}:
        assert (folder / 'README.md').is_file()
        assert list(folder.glob('*_quickstart.py'))
    assert all(model['Config'].endswith(f'/{model["Name"]}.py') for model in zoo.models())


def test_it_builds(cfg):
    with torch.device('meta' if 'embed_dims' not in cfg.model.backbone else 'cpu'):
        model = MODELS.build(cfg.model)
    assert any(parameter.requires_grad for parameter in model.parameters())
    if cfg.val_evaluator.type == 'PedMetric':  # a drop-in config keeps MMDetection's
        METRICS.build(cfg.val_evaluator)
    assert cfg.auto_scale_lr.base_batch_size >= cfg.train_dataloader.batch_size
    if 'quickstart' in cfg.filename:
        assert cfg.train_cfg.max_iters
        assert 'Generated' in cfg.train_dataloader.dataset.type


@pytest.mark.parametrize('split', ['train', 'val', 'test'])
def test_its_pipeline_runs(cfg, split, image_path):
    info = dict(img_id=0, img_path=image_path, instances=scene(people=5, regions=1)['instances'])
    np.random.seed(0)
    packed = Compose(pipeline_of(cfg[f'{split}_dataloader'].dataset))(info)
    assert packed['inputs'].shape[-2:] == packed['data_samples'].img_shape
    assert split == 'train' or 'scale_factor' in packed['data_samples']


def test_a_shrunken_copy_trains_and_predicts(cfg, image_path):
    settings = shrunken(cfg.model)
    key = repr((settings, cfg.optim_wrapper))
    if key not in PASSED:
        train_and_predict(cfg, settings, image_path)
        PASSED.add(key)


def train_and_predict(cfg, settings, image_path):
    torch.manual_seed(0)
    model = MODELS.build(settings)
    model.init_weights()
    model.train()
    optimiser = build_optim_wrapper(model, for_cpu(cfg.optim_wrapper))

    cases = {
        'a few people': [scene(3, regions=1), scene(1)],
        'nobody': [scene(0), scene(0)],
        'only ignore regions': [scene(0, regions=2), scene(0, regions=1)],
        '500 people': [scene(500), scene(0)],
    }
    for case, scenes in cases.items():
        data = model.data_preprocessor(batch(cfg, image_path, scenes), training=True)
        losses = model(**data, mode='loss')
        total, logged = model.parse_losses(losses)
        assert all(value.isfinite() for value in logged.values()), case
        assert total < 1e4, case
        optimiser.backward(total)
        # Distributed training stalls on a parameter that gets no gradient.
        for name, parameter in model.named_parameters():
            if parameter.requires_grad:
                assert parameter.grad is not None, (case, name)
                assert parameter.grad.isfinite().all(), (case, name)
        optimiser.step()
        optimiser.zero_grad(set_to_none=True)

    model.eval()
    with torch.no_grad():
        results = model.test_step(batch(cfg, image_path, [scene(3), scene(0)]))
    assert len(results) == 2
    for found in (result.pred_instances for result in results):
        assert found.bboxes.shape == (len(found), 4)
        assert found.bboxes.isfinite().all()
        assert ((found.scores >= 0) & (found.scores <= 1)).all()
        assert found.labels.dtype == torch.long
