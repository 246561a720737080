"""Several processes, and killed ones."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from tests.processes import QUICKSTART, TOOLS, cfg_options, free_port, python, run

pytestmark = pytest.mark.slow


def figures(log):
    last = json.loads(log.read_text().splitlines()[-1])
    return {key: value for key, value in last.items() if key.startswith('ped/')}


def test_two_processes_give_the_figures_of_one(tmp_path):
    # Long enough to find people, so that equal figures mean something. Five images do not halve.
    options = cfg_options(
        **{'train_cfg.max_iters': 60, 'train_cfg.val_interval': 60},
        **{'default_hooks.checkpoint.interval': 60, 'custom_hooks.0.momentum': 0.3},
        **{'val_dataloader.batch_size': 1, 'test_dataloader.batch_size': 1},
    )
    cpu = dict(CUDA_VISIBLE_DEVICES='', PORT=free_port())
    run(TOOLS / 'dist_train.sh', QUICKSTART, 2, '--work-dir', tmp_path / 'train', *options, **cpu)
    validated = figures(next(tmp_path.glob('train/*/vis_data/scalars.json')))
    assert validated['ped/ap'] > 0.01

    given = [QUICKSTART, tmp_path / 'train' / 'iter_60.pth']
    python(TOOLS / 'test.py', *given, '--work-dir', tmp_path / 'one', *options, **cpu)
    run(TOOLS / 'dist_test.sh', *given, 2, '--work-dir', tmp_path / 'two', *options, **cpu)
    assert figures(next(tmp_path.glob('one/*/2*.json'))) == validated
    assert figures(next(tmp_path.glob('two/*/2*.json'))) == validated


def test_two_nodes_train_in_mixed_precision(tmp_path):
    cluster = dict(CUDA_VISIBLE_DEVICES='', NNODES='2', PORT=free_port())

    def node(rank):
        arguments = [QUICKSTART, 1, '--amp', '--work-dir', tmp_path, *cfg_options()]
        return run(TOOLS / 'dist_train.sh', *arguments, NODE_RANK=rank, **cluster).stdout

    with ThreadPoolExecutor() as pool:
        first, _ = pool.map(node, '01')
    assert 'GPU number: 2' in first
    assert torch.load(tmp_path / 'iter_4.pth')['meta']['iter'] == 4


def test_killed_while_saving_it_loses_at_most_one_interval(tmp_path):
    options = cfg_options(
        **{'train_cfg.max_iters': 16, 'default_hooks.checkpoint.max_keep_ckpts': 1}
    )
    command = [TOOLS / 'train.py', QUICKSTART, '--work-dir', tmp_path, '--resume', *options]
    # While a checkpoint is being written, twice, and just after.
    for moment in ('*iter_2.pth*', '*iter_6.pth*', 'iter_10.pth'):
        with subprocess.Popen([sys.executable, *command], stdout=subprocess.DEVNULL) as process:
            while not any(tmp_path.glob(moment)) and process.poll() is None:
                time.sleep(0.001)
            process.kill()
        assert process.returncode == -9
        assert all('state_dict' in torch.load(path) for path in tmp_path.glob('*.pth'))

    log = python(*command).stdout
    assert any(f'resumed epoch: 0, iter: {n}\n' in log for n in (8, 10))
    assert torch.load(tmp_path / 'iter_16.pth')['meta']['iter'] == 16
