"""Every config for a benchmark, held to its recipe. A new one fails until it has a recipe here."""

from fnmatch import fnmatch
from typing import NamedTuple

import pytest

from tests.shipped import DETECTORS, shipped


class Recipe(NamedTuple):
    optimiser: str
    rate: float
    batch: int  # over all GPUs
    length: int
    unit: str = 'iterations'
    tenth_at: tuple[int, ...] | str = ()


# The first pattern that fits a config's name counts.
AUTHORS = {
    'csp_r50_*citypersons': Recipe('Adam', 2e-4, 8, 37_500),
    'csp_r50_caltech': Recipe('Adam', 1e-4, 16, 15_000),
    '*sparse-rcnn_r50_???q_crowdhuman': Recipe('AdamW', 5e-5, 16, 55_000, tenth_at=(37_500,)),
    '*deformable-detr_*_crowdhuman': Recipe('AdamW', 2e-4, 8, 50, 'epochs', (40,)),
    '*_reploss_citypersons': Recipe('SGD', 0.016, 4, 80_000, tenth_at=(60_000,)),
    '*_reploss_caltech': Recipe('SGD', 0.016, 4, 160_000, tenth_at=(120_000,)),
    '*_mgan*_citypersons': Recipe('Adam', 1e-4, 1, 11, 'epochs', (8,)),
    'jointdet_*': Recipe('SGD', 0.04, 32, 25, 'epochs', (16, 22)),
    'cascade-rcnn_hrnet*': Recipe('SGD', 0.02, 16, 20, 'epochs', 'cosine'),
    'cascade-rcnn_r50_fpn_citypersons': Recipe('SGD', 0.02, 16, 20, 'epochs', 'cosine'),
    'alfnet_*': Recipe('Adam', 1e-4, 20, 15_000),
    'ar-ped_*': Recipe('SGD', 1e-3, 1, 110_000, tenth_at=(60_000,)),
    'saf-rcnn_*': Recipe('SGD', 1e-3, 1, 7, 'epochs', (4,)),
    'ms-cnn-proposals_*': Recipe('SGD', 5e-5, 4, 10_000),
    'ms-cnn_*': Recipe('SGD', 2e-4, 4, 25_000, tenth_at=(10_000, 20_000)),
}
HOSTS = {
    '*-rcnn_*_1x_coco': Recipe('SGD', 0.02, 16, 12, 'epochs', (8, 11)),
    '*_1x_coco': Recipe('SGD', 0.01, 16, 12, 'epochs', (8, 11)),
    '*sparse-rcnn_r50_300q_coco': Recipe('AdamW', 2.5e-5, 16, 36, 'epochs', (27, 33)),
    '*deformable-detr_r50_coco': Recipe('AdamW', 2e-4, 32, 50, 'epochs', (40,)),
}
CROWDHUMAN = Recipe('SGD', 0.02, 16, 28_125, tenth_at=(22_500, 25_312))
VGG = Recipe('SGD', 0.002, 4, 30_000, tenth_at=(20_000,))
OURS = {
    'csp_r50_crowdhuman': Recipe('Adam', 2e-4, 8, 56_250),
    'tll*_citypersons': AUTHORS['csp_r50_*citypersons'],
    'tll*_caltech': AUTHORS['csp_r50_caltech'],
    '*sparse-rcnn_*_citypersons': AUTHORS['*sparse-rcnn_r50_???q_crowdhuman'],
    '*_upgrade_crowdhuman': Recipe('AdamW', 1e-4, 16, 10_000, tenth_at=(7_500,)),
    '*dino_*': Recipe('AdamW', 1e-4, 16, 50, 'epochs', (40,)),
    'or-cnn_*': Recipe('SGD', 1e-3, 2, 60_000, tenth_at=(40_000,)),
    'semantic-part-*': Recipe('SGD', 0.002, 8, 60_000, tenth_at=(40_000,)),
    '*_part-attention_*': VGG._replace(batch=8),
    '*_vgg16_*citypersons': VGG,
    '*_r50_fpn_citypersons': Recipe('SGD', 0.01, 8, 12_000, tenth_at=(9_000,)),
    'ssd_*': CROWDHUMAN._replace(rate=1e-3),
    'retinanet_*': CROWDHUMAN._replace(rate=0.01),
    'fcos_*': CROWDHUMAN._replace(rate=0.01),
    'centernet_*': CROWDHUMAN._replace(rate=0.0025),
    'cornernet_*': CROWDHUMAN._replace(optimiser='Adam', rate=5e-4),
    'crowddet_*': CROWDHUMAN,  # and not the 0.002 of MMDetection's own config
    '*_r50_fpn_*crowdhuman': CROWDHUMAN,
}
RECIPES = AUTHORS | HOSTS | OURS
# The others are short examples, for generated crowds or a user's own frames.
FOR_BENCHMARKS = [name for name in DETECTORS if not name.endswith(('quickstart', 'mot', 'person'))]


def pattern_of(name):
    return next((pattern for pattern in RECIPES if fnmatch(name, pattern)), None)


def recipe_in(cfg):
    by_epoch = cfg.train_cfg.type == 'EpochBasedTrainLoop'
    tenth_at = ()
    for scheduler in cfg.get('param_scheduler') or ():
        if scheduler.type in ('LinearLR', 'ConstantLR'):  # a warm-up
            assert not scheduler.by_epoch
            assert scheduler.end <= 1000
            continue
        # One that counted in the other unit would never act, or act at once.
        assert scheduler.get('by_epoch', True) == by_epoch
        assert scheduler.get('gamma', 0.1) == 0.1
        cosine = scheduler.type == 'CosineAnnealingLR'
        tenth_at = 'cosine' if cosine else tuple(scheduler.milestones)
    optimiser = cfg.optim_wrapper.optimizer
    return Recipe(
        optimiser.type,
        optimiser.lr,
        cfg.auto_scale_lr.base_batch_size,
        cfg.train_cfg.max_epochs if by_epoch else cfg.train_cfg.max_iters,
        'epochs' if by_epoch else 'iterations',
        tenth_at,
    )


@pytest.mark.parametrize('name', FOR_BENCHMARKS)
def test_it_follows_its_recipe(name):
    cfg = shipped(name)
    assert recipe_in(cfg) == RECIPES.get(pattern_of(name))
    assert cfg.auto_scale_lr.base_batch_size % cfg.train_dataloader.batch_size == 0
    if cfg.train_cfg.type == 'EpochBasedTrainLoop':
        assert cfg.train_dataloader.sampler.type == 'DefaultSampler'  # the others never end


def test_every_recipe_has_a_config():
    assert set(map(pattern_of, FOR_BENCHMARKS)) == set(RECIPES)
