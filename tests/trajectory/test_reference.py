"""From raw files to the authors' vectors, intermediates, trajectories, losses and scores."""

import json
from functools import cache

import numpy as np
import pytest
import torch
from mmdet.registry import MODELS
from safetensors.torch import load_file

from mmped.apis import load_config
from mmped.cli import main
from mmped.deploy.forecaster import Forecaster
from mmped.trajectory import Forecast, read_scene
from mmped.trajectory.metrics import score_forecasts
from mmped.trajectory.readers import Argoverse2, EthUcy
from mmped.trajectory.readers.eth_ucy import TEST_FILES
from mmped.trajectory.vectors import build_vectoriser
from mmped.weights.laformer import LAFORMER
from tests.reference import reference
from tests.trajectory.cases import as_batch, goldens, nuscenes, nuscenes_target, unpacked
from tests.trajectory.oracle import Oracle

pytestmark = pytest.mark.reference
PREFIX = {5: '', 10: 'k10_'}


def close(ours, theirs, tolerance):
    ours = ours.detach() if isinstance(ours, torch.Tensor) else ours
    np.testing.assert_allclose(np.asarray(ours), theirs, rtol=0, atol=tolerance)


def vectoriser_of(config):
    return build_vectoriser(load_config(config).test_dataloader.dataset.vectoriser)


def weights(modes):
    return load_file(reference('trajectories/weights') / f'laformer_nuscenes_k{modes}.safetensors')


def released(modes):
    model = MODELS.build(load_config(f'laformer_k{modes}_released_nuscenes').model)
    model.load_state_dict(LAFORMER.convert(weights(modes)))
    return model.eval()


@cache
def cases():
    vectoriser, found = vectoriser_of('laformer_k5_released_nuscenes'), goldens('nuscenes').values()
    return [(vectoriser(*nuscenes_target(golden)), golden) for golden in found]


def batch_of(pairs, modes=5):
    latent = np.stack([golden[f'{PREFIX[modes]}z'] for _, golden in pairs])
    return as_batch([sample for sample, _ in pairs], latent=latent)


def check_vectors(sample, golden):
    polylines = [*sample.tracks, *sample.lanes]
    assert (len(sample.tracks), len(polylines)) == (golden['num_tracks'], len(golden['spans']))
    for rows, (start, end) in zip(polylines, golden['spans'], strict=True):
        close(rows[: end - start], golden['vectors'][start:end], 1e-4)
        assert not rows[end - start :].any()
    lengths = np.split(np.diff(golden['spans'])[:, 0], [len(sample.tracks)])
    assert [sample.tracks.shape[1], sample.lanes.shape[1]] == [each.max() for each in lengths]
    close(sample.frame.origin, golden['origin'], 1e-9)
    close(np.exp(1j * (np.pi / 2 - sample.frame.heading)), np.exp(1j * golden['angle']), 1e-9)
    close(sample.past, golden['past'], 1e-4)
    close(sample.future, golden['future'], 1e-4)
    assert sample.lane_labels().tolist() == golden['lane_label'].tolist()


def test_nuscenes_vectors():
    for sample, golden in cases():
        check_vectors(sample, golden)


def test_argoverse_vectors():
    found = goldens('argoverse1')
    scenes = unpacked('argoverse1/forecasting_csv.tar.xz', *(f'{name}.csv' for name in found))
    maps = unpacked('argoverse1/stand_in_maps.tar.xz') / 'map_files_lane_patch'
    vectoriser = vectoriser_of('laformer_released_argoverse1')
    for name, golden in found.items():
        scene = read_scene(next(scenes.rglob(f'{name}.csv')), maps=maps)
        check_vectors(vectoriser(scene, *scene.targets), golden)


def test_intermediates():
    model, seen = released(5), {}
    for name, module in model.named_children():
        module.register_forward_hook(lambda _, __, out, name=name: seen.update({name: out}))
    for pair in cases():
        inputs, golden = batch_of([pair]), pair[1]
        target, modes, logits, lanes = model.encode(inputs)
        unrolled = model.decoder.unroll(modes, inputs['latent'], target, inputs['past'])
        ours = dict(
            track_embed=seen['track_encoder'].values,
            lane_embed=seen['lane_encoder'].values,
            track_fused=seen['track_fusion'].values,
            lane_fused=seen['lane_fusion'].values,
            target_global=seen['global_graph'][0],
            target_lane_aware=lanes.summary[0],
            mode_logit=logits[0],
            scale=model.decoder.scales(unrolled.states)[:, 0].transpose(0, 1),
            offset=model.refinement(unrolled, target, inputs['past'])[:, 0].transpose(0, 1),
        )
        for name, value in ours.items():
            close(value, golden[name], 1e-4)
        close(unrolled.locations[:, 0].transpose(0, 1), golden['stage1_traj'], 1e-3)


@pytest.mark.parametrize('modes', PREFIX)
@pytest.mark.parametrize('batched', [False, True])
@torch.no_grad()
def test_predictions_alone_and_batched(modes, batched):
    model, prefix = released(modes), PREFIX[modes]
    for pairs in [cases()] if batched else [[pair] for pair in cases()]:
        inputs = batch_of(pairs, modes)
        outputs, lanes = model(inputs), model.encode(inputs).lanes
        for row, (sample, golden) in enumerate(pairs):
            points = outputs['trajectories'][row].numpy()
            close(points, golden[f'{prefix}traj'], 1e-3)
            close(sample.frame.leave(points), golden[f'{prefix}traj_global'], 2e-3)
            close(outputs['probabilities'][row], golden[f'{prefix}mode_prob'], 1e-5)
            scores = lanes.log_probabilities[row, :, : len(sample.lanes)]
            close(scores, golden[f'{prefix}lane_log_prob'], 1e-3)
            chosen = np.sort(golden[f'{prefix}topk_index'])
            assert np.sort(lanes.best[row]).tolist() == chosen.tolist()


@pytest.mark.parametrize('stage', [1, 2])
@torch.no_grad()
def test_losses_alone_and_batched(stage):
    model = released(5)
    model.stage.fill_(stage)
    for pairs in [cases(), *([pair] for pair in cases())]:
        expected = np.mean([golden[f'loss_stage{stage}'] for _, golden in pairs])
        close(sum(model(batch_of(pairs), mode='loss').values()), expected, 1e-2)


@pytest.mark.parametrize('modes', PREFIX)
@torch.no_grad()
def test_metrics(modes):
    expected = json.loads((reference('trajectories/oracle') / 'metrics.json').read_text())
    protocols = dict(
        authors='nuscenes_laformer', nuscenes_official='nuscenes', argoverse_official='argoverse1'
    )
    predicted = released(modes)(batch_of(cases(), modes), [s for s, _ in cases()], mode='predict')
    forecasts = [Forecast(**fields) for fields in predicted]
    for name, figures in expected[f'k{modes}'].items():
        scorer, _, kept = name.partition('_top')
        ours = score_forecasts(forecasts, protocols[scorer], [int(kept)])
        assert len(ours) >= 3
        for key, value in ours.items():
            close(value, figures[key.rpartition('_')[0]], 1e-3)


def test_the_oracle_gives_the_goldens_and_our_gradients():
    pairs, model, oracle = cases()[:4], released(5), Oracle(weights(5)).eval()
    inputs = batch_of(pairs)
    close(oracle(inputs)[0], np.stack([golden['traj'] for _, golden in pairs]), 1e-3)
    oracle.loss(inputs).backward()
    sum(model(inputs, mode='loss').values()).backward()
    expected = LAFORMER.convert({name: each.grad for name, each in oracle.named_parameters()})
    for name, parameter in model.named_parameters():
        assert (parameter.grad - expected[name]).norm() < 2e-3 * expected[name].norm() + 1e-4, name


def test_a_released_file_converts_and_forecasts(tmp_path):
    source = next(reference('trajectories/weights').glob('*k5*.bin'))
    assert main(['convert', 'laformer', str(source), str(tmp_path / 'k5.pth')]) == 0
    forecaster = Forecaster('laformer_k5_released_nuscenes', tmp_path / 'k5.pth')
    sample, golden = cases()[0]
    scene, _ = nuscenes_target(golden)
    everybody = forecaster(scene, agents='all')
    assert [each.agent_id for each in everybody] == scene.agent_ids
    ours = everybody[scene.agent_ids.index(sample.agent_id)]
    points, _, logits, _ = Oracle(weights(5)).eval()(
        as_batch([sample], latent=torch.zeros(1, 5, 2))
    )
    ranked = points[0, logits[0].argsort(descending=True)].detach().numpy()
    close(ours.trajectories, sample.frame.leave(ranked), 1e-3)


def test_every_nuscenes_target_is_read():
    source = nuscenes()
    listed = json.loads((source.files()[-1]).read_text())
    read = [f'{scene.agent_ids[i]}_{scene.id}' for scene in source.scenes() for i in scene.targets]
    assert sorted(read) == sorted(name for names in listed.values() for name in names)


def test_argoverse2_targets_drive_on_their_lanes():
    vectoriser = vectoriser_of('laformer_argoverse2')
    scenes = Argoverse2(str(unpacked('argoverse2/scenarios.tar.xz'))).scenes()
    assert scenes
    for scene in scenes:
        sample = vectoriser(scene, *scene.targets)
        assert (sample.past.shape, sample.future.shape) == ((50, 2), (60, 2))
        assert np.linalg.norm(sample.lane_points, axis=-1).min() < 3


def test_eth_ucy_has_every_window_and_its_folds_share_no_file():
    root = unpacked('eth_ucy/eth_ucy.tar.xz')
    for fold in TEST_FILES:
        test, train = (EthUcy(str(root), fold, split) for split in ('test', 'train'))
        assert sorted(test.files() + train.files()) == sorted(root.rglob('*.txt'))
        people = [np.unique(np.loadtxt(path)[:, 1], return_counts=True)[1] for path in test.files()]
        windows = sum(np.maximum(steps - 19, 0).sum() for steps in people)
        assert sum(len(scene.targets) for scene in test.scenes()) == windows
