"""Several processes, and killed ones."""

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
import torch

from tests.processes import QUICKSTART, TOOLS, cfg_options, free_port, python, run
from tests.reference import CHECKOUT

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
        options = cfg_options(**{'optim_wrapper.type': 'AmpOptimWrapper'})  # on any CPU
        arguments = [QUICKSTART, 1, '--work-dir', tmp_path, *options]
        return run(TOOLS / 'dist_train.sh', *arguments, NODE_RANK=rank, **cluster).stdout

    with ThreadPoolExecutor() as pool:
        first, _ = pool.map(node, '01')
    assert 'GPU number: 2' in first
    assert torch.load(tmp_path / 'iter_4.pth')['meta']['iter'] == 4


def test_slurm_starts_one_launcher_on_each_node(tmp_path):
    # Stand-ins for Slurm's programs, which run each node's task here.
    programs = dict(
        scontrol='echo 127.0.0.1; echo elsewhere',
        srun='while [[ $1 == --* ]]; do echo "$1"; shift; done\n'
        'export SLURM_JOB_NUM_NODES=2 SLURM_JOB_NODELIST=nodes SLURM_JOB_ID=1\n'
        'SLURM_NODEID=1 "$@" & SLURM_NODEID=0 "$@" && wait $!',
    )
    for name, body in programs.items():
        (tmp_path / name).write_text(f'#!/usr/bin/env bash\n{body}\n')
        (tmp_path / name).chmod(0o755)
    cluster = dict(GPUS='2', GPUS_PER_NODE='1', PORT=free_port(), CUDA_VISIBLE_DEVICES='')
    work_dir = tmp_path / 'a folder'
    command = TOOLS / 'slurm_train.sh', 'queue', 'job', QUICKSTART, work_dir, *cfg_options()
    log = run(*command, PATH=f'{tmp_path}:{os.environ["PATH"]}', **cluster).stdout
    assert all(text in log for text in ('--partition=queue', '--nodes=2', 'GPU number: 2'))
    assert (work_dir / 'iter_4.pth').exists()


@pytest.mark.parametrize('processes', [1, 2])
def test_killed_at_twenty_random_moments_every_resume_works(tmp_path, processes):
    python('-m', 'tests.engine.killing', tmp_path, processes, 20, cwd=CHECKOUT)
    runs = json.loads((tmp_path / 'runs.json').read_text())
    assert len(runs) == 21
    for killed, after in pairwise(runs):
        assert -signal.SIGKILL in killed['exit_codes']  # the other may notice first, and exit
        assert after['started_at'] is None or after['started_at'] >= killed['newest_checkpoint']
    assert runs[-1]['exit_codes'] == [0] * processes
    assert runs[-1]['started_at'] >= 10
