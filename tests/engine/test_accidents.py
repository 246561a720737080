"""Damaged checkpoints, a full disk, divergence and mistaken configs: a recovery, or one line."""

import resource
import shutil
from uuid import uuid4

import pytest
import torch
from mmengine.hooks import Hook
from mmengine.registry import HOOKS

from mmped.cli import main
from tests.processes import QUICKSTART, cfg_options


@HOOKS.register_module(force=True)
class Poison(Hook):
    """Spoils the third step's scale map, or only its gradient."""

    def __init__(self, what):
        self.what = what

    def before_train_iter(self, runner, batch_idx, data_batch=None):
        bias = runner.model.bbox_head.layers.predictors['scale'].bias
        if runner.iter == 2 and self.what == 'loss':
            bias.data.fill_(torch.nan)
        elif runner.iter == 2:
            bias.register_hook(lambda gradient: gradient * torch.nan)


def train(folder, *flags, **changes):
    options = cfg_options(experiment_name=f'run{uuid4().hex}', **changes)
    return main(['train', str(QUICKSTART), '--work-dir', str(folder), *flags, *options])


def last_line(capsys):
    return capsys.readouterr().err.splitlines()[-1]


@pytest.fixture(scope='module')
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp('trained')
    assert train(folder) == 0
    return folder


@pytest.fixture
def moved(trained, tmp_path):
    folder = shutil.copytree(trained, tmp_path / 'moved')
    (folder / 'last_checkpoint').write_text(str(tmp_path / 'gone' / 'iter_4.pth'))
    return folder


def flip_a_bit(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


@pytest.mark.parametrize('damage', [lambda content: content[:1000], flip_a_bit])
def test_a_damaged_last_checkpoint_gives_way_to_the_one_before(moved, capsys, damage):
    last = moved / 'iter_4.pth'
    last.write_bytes(damage(last.read_bytes()))
    assert train(moved, '--resume') == 0
    log = capsys.readouterr().out
    assert 'iter_4.pth is damaged' in log
    assert 'resumed epoch: 0, iter: 2' in log
    assert torch.load(last)['meta']['iter'] == 4


@pytest.mark.parametrize('loss', [lambda path: path.write_bytes(b''), lambda path: path.unlink()])
def test_with_every_checkpoint_lost_it_does_not_start_again(moved, capsys, loss):
    for path in moved.glob('iter_*.pth'):
        loss(path)
    assert train(moved, '--resume') == 1
    assert 'its checkpoints are damaged or gone' in last_line(capsys)


def test_a_full_disk_names_the_file_and_loses_nothing(moved, capsys):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    before = {path: path.read_bytes() for path in moved.glob('*.pth')}
    resource.setrlimit(resource.RLIMIT_FSIZE, (min(map(len, before.values())) // 2, limits[1]))
    try:
        assert train(moved, '--resume', **{'train_cfg.max_iters': 6}) == 1
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert f"File too large: '{moved / 'iter_6.pth'}'" in last_line(capsys)
    assert {path: path.read_bytes() for path in moved.glob('*.pth*')} == before


@pytest.mark.parametrize(
    ('what', 'causes'),
    [
        ('loss', ['iteration 3: loss_scale is nan', '.jpg']),
        ('gradient', ['iteration 3: bbox_head.layers.predictors.scale.bias is no longer finite']),
    ],
)
def test_divergence_is_named_and_spares_the_good_checkpoint(tmp_path, capsys, what, causes):
    changes = {
        'custom_hooks.0.type': 'Poison',
        'default_hooks.checkpoint.interval': 1,
        'default_hooks.checkpoint.max_keep_ckpts': 1,
    }
    config = tmp_path / 'poisoned.py'
    config.write_text(f"_base_ = '{QUICKSTART}'\ncustom_hooks = [dict(what='{what}')]")
    options = cfg_options(**changes)
    assert main(['train', str(config), '--work-dir', str(tmp_path), *options]) == 1
    message = last_line(capsys)
    assert all(cause in message for cause in causes), message
    assert [path.name for path in tmp_path.glob('iter_*.pth')] == ['iter_2.pth']


@pytest.mark.parametrize(
    ('change', 'cause'),
    [
        ({'model.neck.type': 'CSPNek'}, 'CSPNek is not in the'),
        ({'model.bbox_head.strid': 4}, "unexpected keyword argument 'strid'"),
    ],
)
def test_a_misspelt_setting_is_one_line(tmp_path, capsys, change, cause):
    assert train(tmp_path, **change) == 1
    assert cause in last_line(capsys)
