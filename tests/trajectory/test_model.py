"""What every forecaster's config promises, and LAformer's options."""

from types import SimpleNamespace

import numpy as np
import pytest
import torch
from mmdet.registry import METRICS, MODELS
from mmengine.optim import build_optim_wrapper
from mmengine.registry import HOOKS, PARAM_SCHEDULERS
from torch import nn

from mmped import zoo
from mmped.apis import load_config
from mmped.trajectory.laformer import LAformer, groups, recurrent
from mmped.trajectory.laformer.layers import Attention
from mmped.trajectory.readers import build_source
from mmped.trajectory.readers.junctions import junction
from mmped.trajectory.vectors import build_vectoriser
from tests.trajectory.cases import as_batch
from tests.trajectory.helpers import awkward_scenes

CONFIGS = [path for path in zoo.shipped_configs() if path.parent.name == 'laformer']
SMALL = dict(width=16, heads=4, scoring_heads=4)
VECTORISER = build_vectoriser(dict(layout='nuscenes'))


def junction_batch(count=3):
    return as_batch([VECTORISER(junction(0, number), 0) for number in range(count)])


def check_gradients(model, losses):
    assert all(value.isfinite() for value in losses.values())
    sum(losses.values()).backward()
    for name, parameter in model.named_parameters():
        assert parameter.grad is not None, name
        assert parameter.grad.isfinite().all(), name


@pytest.mark.parametrize('path', CONFIGS, ids=lambda path: path.stem)
def test_a_config_learns_from_awkward_scenes_and_predicts_each_as_if_alone(path):
    torch.manual_seed(0)
    cfg = load_config(path)
    train, test = cfg.train_dataloader.dataset, cfg.test_dataloader.dataset
    assert train.vectoriser == test.vectoriser
    assert type(build_source(train.source)) is type(build_source(test.source))
    assert cfg.auto_scale_lr.base_batch_size == cfg.train_dataloader.batch_size
    METRICS.build(cfg.test_evaluator)

    model, vectoriser = MODELS.build({**cfg.model, **SMALL}), build_vectoriser(train.vectoriser)
    scenes = awkward_scenes(vectoriser.step_s, vectoriser.past_steps, vectoriser.future_steps)
    samples = [vectoriser(scene, 0) for scene in scenes.values()]
    check_gradients(model, model(as_batch(samples), mode='loss'))

    with torch.no_grad():
        together = model.eval()(as_batch(samples), samples, mode='predict')
        for name, sample, batched in zip(scenes, samples, together, strict=True):
            (alone,) = model(as_batch([sample]), [sample], mode='predict')
            assert np.isfinite(alone['trajectories']).all(), name
            assert alone['trajectories'].shape == (cfg.model.get('modes', 5), len(sample.future), 2)
            for key in ('trajectories', 'probabilities'):
                np.testing.assert_allclose(batched[key], alone[key], atol=1e-4, err_msg=name)


@pytest.mark.parametrize(
    ('name', 'batch', 'stages'),
    [
        ('laformer_argoverse1', 128, [(10, 1e-3, 0.3, 3), (9, 3e-4, 0.3, 4)]),
        ('laformer_k5_nuscenes', 32, [(50, 1e-3, 0.3, 16), (50, 1e-3, 0.3, 16)]),
        ('laformer_k10_nuscenes', 32, [(100, 1e-3, 0.5, 10), (50, 1e-3, 0.3, 16)]),
    ],
)
def test_the_papers_recipe_gives_its_rate_at_every_epoch(name, batch, stages):
    cfg, model = load_config(name), LAformer(**SMALL)
    wrapper = build_optim_wrapper(model, cfg.optim_wrapper)
    schedulers = [PARAM_SCHEDULERS.build(dict(s, optimizer=wrapper)) for s in cfg.param_scheduler]
    (hook,), seen = map(HOOKS.build, cfg.custom_hooks), []
    for epoch in range(cfg.train_cfg.max_epochs):
        runner = SimpleNamespace(model=model, optim_wrapper=wrapper, epoch=epoch, train_loop=None)
        hook.before_train_epoch(runner)
        seen.append((int(model.stage), wrapper.get_lr()['lr'][0]))
        wrapper.step()
        for scheduler in schedulers:
            scheduler.step()
    expected = [
        (stage, rate * decay ** (epoch // every))
        for stage, (epochs, rate, decay, every) in enumerate(stages, 1)
        for epoch in range(epochs)
    ]
    np.testing.assert_allclose(seen, expected)
    assert (cfg.train_dataloader.batch_size, type(wrapper.optimizer)) == (batch, torch.optim.Adam)


@pytest.mark.parametrize(
    ('options', 'terms', 'lane_steps'),
    [
        ({}, 'laplace mode lane offset angle', 12),
        (dict(lanes=False), 'laplace mode offset angle', None),
        (dict(lane_scoring=None), 'laplace mode offset angle', None),
        (dict(lane_scoring='endpoint', top_k=4), 'laplace mode lane offset angle', 1),
        (dict(refinement=False, latent_size=0), 'laplace mode lane', 12),
    ],
)
def test_ablations(options, terms, lane_steps):
    model, batch = LAformer(**SMALL, **options), junction_batch()
    losses = model(batch, mode='loss')
    assert list(losses) == [f'loss_{term}' for term in terms.split()]
    check_gradients(model, losses)
    scores = model(batch).get('lane_probabilities')
    assert (scores is not None and scores.shape[1]) == (lane_steps or False)


@torch.no_grad()
def test_each_weight_scales_its_own_term_and_endpoint_scoring_learns_the_last_step():
    batch = dict(junction_batch(), latent=torch.zeros(3, 5, 2))
    model = LAformer(**SMALL, lane_scoring='endpoint').eval()
    other = LAformer(**SMALL, lane_scoring='endpoint', loss=dict(lane=1.8, offset=0, angle=6))
    other.eval().load_state_dict(model.state_dict())
    before, after = model(batch, mode='loss'), other(batch, mode='loss')
    ratios = [float(after[name] / before[name]) for name in before]
    assert ratios == pytest.approx([1, 1, 2, 0, 3])
    last = model(batch)['lane_probabilities'][range(3), 0, batch['lane_labels'][:, -1]]
    torch.testing.assert_close(before['loss_lane'], -0.9 * last.log().mean())


@torch.no_grad()
def test_z_is_drawn_for_the_loss_and_never_for_a_prediction():
    model, batch = LAformer(**SMALL).eval(), junction_batch()
    assert torch.equal(model(batch)['trajectories'], model(batch)['trajectories'])
    assert model(batch, mode='loss')['loss_laplace'] != model(batch, mode='loss')['loss_laplace']


def test_bfloat16_keeps_every_gradient():
    model, batch = LAformer(**SMALL), junction_batch(8)
    with torch.autocast('cpu', torch.bfloat16):
        losses = model(batch, mode='loss')
        assert model(batch)['trajectories'].dtype == torch.float32
    check_gradients(model, losses)


@pytest.mark.parametrize(('layers', 'repeats'), [(2, 1), (1, 4)])
def test_the_gru_equals_pytorchs(layers, repeats):
    gru, sequences = recurrent.GRU(16, 16, layers), recurrent.LARGE_STATE // 16
    x = torch.randn(4 // repeats, sequences, 16, requires_grad=True)
    state = torch.randn(sequences, 16) if layers == 1 else None
    ours = gru(x, state, repeats)
    theirs, _ = nn.GRU.forward(gru, x.repeat(repeats, 1, 1), None if state is None else state[None])
    torch.testing.assert_close(ours, theirs)
    gradients = [
        torch.autograd.grad(y.square().mean(), [x, *gru.parameters()]) for y in (ours, theirs)
    ]
    torch.testing.assert_close(*gradients)


@pytest.mark.parametrize('counts', [[3, 1, 5], [70, 2, 90], [80]])
@pytest.mark.parametrize('heads', [1, 8])
def test_attention_in_groups_equals_a_plain_loop(counts, heads):
    group = groups.Groups(torch.tensor(counts), max(counts))
    query, key, value = 3 * torch.randn(3, sum(counts), 16)
    expected = []
    for scene in zip(*(x.split(counts) for x in (query, key, value)), strict=True):
        by_head = zip(*(x.chunk(heads, 1) for x in scene), strict=True)
        gathered = [(q @ k.T / k.shape[1] ** 0.5).softmax(1) @ v for q, k, v in by_head]
        expected.append(torch.cat(gathered, 1))
    ours = groups.attend_in_groups(query, key, value, heads, group, group)
    torch.testing.assert_close(ours, torch.cat(expected), atol=1e-4, rtol=1e-4)


@torch.no_grad()
def test_attention_dropout_has_the_mean_and_spread_of_pytorchs():
    torch.manual_seed(0)
    ours, theirs = Attention(8, 2, 0.3), nn.MultiheadAttention(8, 2, 0.3, batch_first=True)
    theirs.in_proj_weight.copy_(torch.cat([ours.query.weight, ours.key.weight, ours.value.weight]))
    theirs.out_proj.load_state_dict(ours.out.state_dict())
    x = torch.randn(1, 3, 8).expand(20_000, -1, -1)
    draws = ours(x, x, lambda *given: groups.attend(*given, None)), theirs(x, x, x)[0]
    torch.testing.assert_close(*(torch.std_mean(each, 0) for each in draws), atol=0.01, rtol=0.03)
