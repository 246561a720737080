"""Running programs as a user would."""

import os
import socket
import subprocess
import sys

from tests.reference import CHECKOUT

TOOLS = CHECKOUT / 'tools'
QUICKSTART = CHECKOUT / 'configs' / 'csp' / 'csp_r18_quickstart.py'
# Makes the quickstart take a second.
TINY = {
    'train_cfg.max_iters': 4,
    'train_cfg.val_interval': 2,
    'default_hooks.checkpoint.interval': 2,
    'param_scheduler.0.end': 2,
    'param_scheduler.1.begin': 2,
    'model.test_cfg.score_thr': 0.0,
    'train_dataloader.batch_size': 2,
    'train_dataloader.dataset.crowd_cfg.images': 8,
    'val_dataloader.dataset.crowd_cfg.images': 5,
    'test_dataloader.dataset.crowd_cfg.images': 5,
    'randomness.seed': 0,
}


def cfg_options(**changes):
    return ['--cfg-options', *(f'{key}={value}' for key, value in {**TINY, **changes}.items())]


def run(*command, cwd=None, check=True, **env):
    """Run to the end; stdout holds stderr too."""
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env={**os.environ, 'PYTHON': sys.executable, **env},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
    )
    assert not (check and done.returncode), done.stdout[-6000:]
    return done


def python(*arguments, **options):
    return run(sys.executable, *arguments, **options)


def free_port():
    with socket.create_server(('127.0.0.1', 0)) as server:
        return str(server.getsockname()[1])
