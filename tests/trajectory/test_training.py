"""Both stages, through the commands that users call."""

import json

import numpy as np
import pytest
import torch

from mmped import apis
from mmped.cli import main
from mmped.deploy.forecaster import Forecaster
from mmped.deploy.torch_forecaster import DEFAULT_WEIGHTS
from mmped.errors import InputError
from mmped.trajectory.readers.junctions import junction
from tests.processes import TOOLS, free_port, run
from tests.trajectory.helpers import line
from tests.trajectory.native_files import argoverse_csv, people_text

CONFIG = 'laformer_quickstart'
TINY = {
    'train_cfg.max_iters': 6,
    'train_cfg.val_interval': 3,
    'custom_hooks.0.begin': 3,
    'default_hooks.checkpoint.interval': 1,
    'default_hooks.checkpoint.max_keep_ckpts': 6,
    'train_dataloader.batch_size': 4,
    'train_dataloader.dataset.source.count': 4,
    'val_dataloader.dataset.source.count': 1,
    'test_dataloader.dataset.source.count': 1,
}
OPTIONS = ['--cfg-options', *(f'{key}={value}' for key, value in TINY.items())]


def saved(folder, iteration):
    return torch.load(folder / f'iter_{iteration}.pth', weights_only=True)


def steps_taken(checkpoint):
    return {int(state['step']) for state in checkpoint['optimizer']['state'].values()}


@pytest.fixture(scope='module')
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp('laformer')
    amp = 'optim_wrapper.type=AmpOptimWrapper'  # on any CPU
    assert main(['train', CONFIG, '--work-dir', str(folder), *OPTIONS, amp]) == 0
    return folder


def test_stage_two_restarts_the_optimiser_and_trains_the_refinement(trained):
    checkpoints = [saved(trained, iteration) for iteration in (1, 3, 4, 6)]
    assert [int(each['state_dict']['stage']) for each in checkpoints] == [1, 1, 2, 2]
    assert list(map(steps_taken, checkpoints)) == [{1}, {3}, {1}, {3}]
    first, *later = (each['state_dict']['refinement.embed.0.weight'] for each in checkpoints)
    assert [torch.equal(first, each) for each in later] == [True, False, False]


@pytest.mark.parametrize('stopped', [2, 3, 5])
def test_a_run_resumes_in_either_stage(trained, tmp_path, stopped):
    resume = ['--resume', str(trained / f'iter_{stopped}.pth')]
    assert main(['train', CONFIG, '--work-dir', str(tmp_path), *resume, *OPTIONS]) == 0
    resumed, whole = saved(tmp_path, 6), saved(trained, 6)
    assert steps_taken(resumed) == steps_taken(whole)
    assert resumed['optimizer']['param_groups'] == whole['optimizer']['param_groups']


def test_testing_scores_plots_and_writes_a_submission(trained, tmp_path):
    cfg = apis.load_config(CONFIG, {**TINY, 'test_evaluator.outfile_prefix': str(tmp_path / 'a')})
    cfg.work_dir, cfg.default_hooks.visualization.draw = str(tmp_path), True
    assert apis.test(cfg, trained / 'iter_6.pth')['forecast/minADE_5'] > 0
    submitted = json.loads((tmp_path / 'a.json').read_text())
    forecasts = Forecaster(CONFIG, trained / 'iter_6.pth')(junction(1, 0))
    assert len(list(tmp_path.glob('*/forecasts/*.png'))) == len(forecasts)
    for record, forecast in zip(submitted, forecasts, strict=True):
        np.testing.assert_allclose(record['prediction'], forecast.trajectories, atol=1e-4)


def test_an_export_forecasts_alike_at_any_size(trained, tmp_path):
    checkpoint, target = trained / 'iter_6.pth', tmp_path / 'model.onnx'
    assert main(['export', CONFIG, str(checkpoint), '--out', str(target)]) == 0
    exported, original = Forecaster(target), Forecaster(CONFIG, checkpoint)
    for scene, options in (junction(5, 5), {}), (line((0, 0), (3, 0), 2), dict(step_s=0.5)):
        for ours, theirs in zip(
            exported(scene, **options), original(scene, **options), strict=True
        ):
            np.testing.assert_allclose(ours.trajectories, theirs.trajectories, atol=1e-3)


def test_the_default_model_is_small_and_walks_people_on(tmp_path, capsys):
    assert len(DEFAULT_WEIGHTS.read_bytes()) < 2e6
    (tmp_path / 'walk.txt').write_text(people_text())
    assert main(['forecast', str(tmp_path / 'walk.txt'), '--out', str(tmp_path)]) == 0
    assert '2 agents, 20 modes each, 4.8 s ahead' in capsys.readouterr().out
    assert (tmp_path / 'walk.forecast.png').exists()
    for record in json.loads((tmp_path / 'walk.forecast.json').read_text()):
        straight_on = (16.5, 0.8 * int(record['agent']))
        assert np.linalg.norm(np.array(record['trajectories'])[0, -1] - straight_on) < 1


def test_the_default_model_refuses_vehicles_and_unknown_agents(tmp_path):
    (tmp_path / '1.csv').write_text(argoverse_csv())
    forecaster = Forecaster()
    with pytest.raises(InputError, match='is for people'):
        forecaster(tmp_path / '1.csv')
    gone = [[(0, 0), (1, 1)], [(5, 5), (np.nan, np.nan)]]
    assert [each.agent_id for each in forecaster(gone, step_s=0.4)] == ['0']
    for agent, cause in (1, 'not seen at the last step'), (2, "no agent '2'"):
        with pytest.raises(InputError, match=cause):
            forecaster(gone, [agent], step_s=0.4)
    with pytest.raises(InputError, match='not the config of a forecaster'):
        Forecaster('csp_r18_quickstart')


@pytest.mark.slow
def test_two_processes_train_both_stages(tmp_path):
    command = TOOLS / 'dist_train.sh', CONFIG, 2, '--work-dir', tmp_path, *OPTIONS
    assert 'forecast/minADE_5' in run('bash', *command, PORT=free_port()).stdout
    assert steps_taken(saved(tmp_path, 6)) == {3}
