"""What every config promises. A new method is tested by existing."""

import copy

import numpy as np
import pytest
import torch
from mmdet.registry import METRICS, MODELS
from mmengine.dataset import Compose, pseudo_collate
from mmengine.optim import build_optim_wrapper
from PIL import Image

from mmped import zoo
from mmped.apis import load_config

CONFIGS = zoo.shipped_configs()
SIZE = (128, 96)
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
)
SMALL_PIPELINE = [dict(type='LoadPedAnnotations'), dict(type='PackPedInputs')]


@pytest.fixture(params=CONFIGS, ids=lambda path: path.stem, scope='module')
def cfg(request):
    return load_config(request.param)


def limit(settings, limits):
    for key, value in settings.items() if isinstance(settings, dict) else enumerate(settings):
        if isinstance(value, dict | list):
            limit(value, limits)
        elif key in limits and isinstance(value, int):
            settings[key] = min(value, limits[key])


def shrunken(model):
    model = copy.deepcopy(model)
    backbone, neck = model.backbone, model.neck
    backbone.init_cfg = None
    if 'embed_dims' in backbone:
        backbone.update(embed_dims=backbone.embed_dims // NARROWER, depths=[2] * 4)
    elif 'depth' in backbone:
        backbone.base_channels = backbone.get('base_channels', 64) // NARROWER
    if neck:
        neck.in_channels = [channels // NARROWER for channels in neck.in_channels]
    limit(model, LIMITS)
    if 'num_queries' in model:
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


def batch(*scenes):
    return pseudo_collate([Compose(SMALL_PIPELINE)(each) for each in scenes])


def pipeline_of(dataset):
    while 'pipeline' not in dataset:
        dataset = dataset.get('dataset') or dataset.datasets[0]
    return dataset.pipeline


def test_names_are_unique_and_every_method_is_described():
    assert len({path.name for path in CONFIGS}) == len(CONFIGS)
    for folder in {path.parent for path in CONFIGS}:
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
def test_its_pipeline_runs(cfg, split, tmp_path):
    sample = scene(people=5, regions=1)
    Image.fromarray(sample['img']).save(tmp_path / '1.jpg')
    info = dict(img_id=0, img_path=str(tmp_path / '1.jpg'), instances=sample['instances'])
    np.random.seed(0)
    packed = Compose(pipeline_of(cfg[f'{split}_dataloader'].dataset))(info)
    assert packed['inputs'].shape[-2:] == packed['data_samples'].img_shape
    assert split == 'train' or 'scale_factor' in packed['data_samples']


def test_a_shrunken_copy_trains_and_predicts(cfg):
    torch.manual_seed(0)
    model = MODELS.build(shrunken(cfg.model))
    model.init_weights()
    model.train()
    optimiser = build_optim_wrapper(model, cfg.optim_wrapper)

    cases = {
        'a few people': [scene(3, regions=1), scene(1)],
        'nobody': [scene(0), scene(0)],
        'only ignore regions': [scene(0, regions=2), scene(0, regions=1)],
        '500 people': [scene(500), scene(0)],
    }
    for case, scenes in cases.items():
        losses = model(**model.data_preprocessor(batch(*scenes), training=True), mode='loss')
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
        results = model.test_step(batch(scene(3), scene(0)))
    assert len(results) == 2
    for found in (result.pred_instances for result in results):
        assert found.bboxes.shape == (len(found), 4)
        assert found.bboxes.isfinite().all()
        assert ((found.scores >= 0) & (found.scores <= 1)).all()
        assert found.labels.dtype == torch.long
