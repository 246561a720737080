"""The configs of published results, held to their authors' recipes."""

import pytest

from mmped.apis import load_config


def short_sides(resize):
    return [min(scale) for scale in resize.scales], {max(scale) for scale in resize.scales}


@pytest.mark.parametrize('prefix', ['', 'progressive-'])
@pytest.mark.parametrize('queries', [500, 750])
def test_sparse_rcnn_on_crowdhuman(prefix, queries):
    cfg = load_config(f'{prefix}sparse-rcnn_r50_{queries}q_crowdhuman')
    assert (cfg.model.num_queries, 'progressive' in cfg.model) == (queries, bool(prefix))
    assert (cfg.model.backbone.frozen_stages, cfg.model.backbone.norm_cfg.requires_grad) == (
        1,
        False,
    )
    optimiser = cfg.optim_wrapper.optimizer
    assert (optimiser.type, optimiser.lr, optimiser.weight_decay) == ('AdamW', 5e-5, 1e-4)
    assert 'paramwise_cfg' not in cfg.optim_wrapper
    assert (cfg.optim_wrapper.clip_grad.max_norm, cfg.auto_scale_lr.base_batch_size) == (1, 16)
    warm_up, steps = cfg.param_scheduler
    assert (warm_up.start_factor, warm_up.end, warm_up.by_epoch) == (0.01, 1000, False)
    assert (steps.milestones, steps.gamma, steps.by_epoch) == ([37500], 0.1, False)
    assert cfg.train_cfg.max_iters == 55000
    resize = cfg.train_dataloader.dataset.pipeline[3]
    assert short_sides(resize) == ([640, 672, 704, 736, 768, 800], {1500})
    assert resize.get('clip_object_border', True)


@pytest.mark.parametrize('prefix', ['', 'progressive-'])
@pytest.mark.parametrize('backbone', ['r50', 'swin-l'])
def test_deformable_detr_on_crowdhuman(prefix, backbone):
    cfg = load_config(f'{prefix}deformable-detr_{backbone}_crowdhuman')
    model = cfg.model
    assert (model.num_queries, model.ffn_width, model.dropout) == (1000, 512, 0.1)
    assert ('progressive' in model) == bool(prefix)
    optimiser = cfg.optim_wrapper.optimizer
    assert (optimiser.type, optimiser.lr, optimiser.weight_decay) == ('AdamW', 2e-4, 1e-4)
    assert cfg.optim_wrapper.paramwise_cfg.custom_keys == {
        name: dict(lr_mult=0.1) for name in ('backbone', 'reference_points', 'sampling_offsets')
    }
    assert (cfg.optim_wrapper.clip_grad.max_norm, cfg.auto_scale_lr.base_batch_size) == (0.1, 8)
    assert (cfg.param_scheduler[0].milestones, cfg.train_cfg.max_epochs) == ([40], 50)
    (resize,), (shrink, crop, _) = cfg.train_dataloader.dataset.pipeline[3].transforms
    assert short_sides(resize) == (list(range(480, 801, 32)), {1333})
    assert (short_sides(shrink)[0], crop.crop_size) == ([400, 500, 600], (384, 600))


@pytest.mark.parametrize('prefix', ['', 'progressive-'])
def test_citypersons_starts_from_its_own_crowdhuman_model(prefix):
    cfg = load_config(f'{prefix}sparse-rcnn_r50_500q_citypersons')
    source = load_config(f'{prefix}sparse-rcnn_r50_500q_crowdhuman')
    assert cfg.load_from == f'{source.work_dir}/iter_{source.train_cfg.max_iters}.pth'
    dataset = cfg.train_dataloader.dataset
    assert (dataset.height, dataset.visibility) == ((50, None), (0.65, None))
