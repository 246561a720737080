"""Trains with --resume again and again, killing it each time, and writes what happened.

    python -m tests.engine.killing FOLDER PROCESSES KILLS

Each run is forked from here, which spares it the imports.
"""

import json
import multiprocessing
import os
import random
import sys
import time
from pathlib import Path

from mmengine.hooks import Hook
from mmengine.registry import HOOKS

from mmped import apis
from tests.processes import QUICKSTART, TINY, free_port

FORK = multiprocessing.get_context('fork')
started_at = FORK.Value('i', -1, lock=False)


@HOOKS.register_module()
class NoteStart(Hook):
    def before_train(self, runner):
        started_at.value = runner.iter


def train(folder, iterations, rank, processes, port):
    os.environ.update(RANK=str(rank), LOCAL_RANK=str(rank), WORLD_SIZE=str(processes))
    os.environ.update(MASTER_ADDR='127.0.0.1', MASTER_PORT=port, CUDA_VISIBLE_DEVICES='')
    options = {
        'train_cfg.max_iters': iterations,
        'train_cfg.val_interval': 3,
        'default_hooks.checkpoint.interval': 1,
        'default_hooks.checkpoint.max_keep_ckpts': 1,
        'val_dataloader.dataset.crowd_cfg.images': 2,
        'model.backbone.base_channels': 4,
        'model.neck.in_channels': [8, 16, 32],
        'launcher': 'pytorch' if processes > 1 else 'none',
        'work_dir': str(folder),
        'log_level': 'WARNING',
    }
    cfg = apis.load_config(QUICKSTART, {**TINY, **options})
    cfg.custom_hooks.append(dict(type='NoteStart'))
    apis.train(cfg, resume='auto')


def newest_checkpoint(folder):
    return max((int(path.stem[5:]) for path in folder.glob('iter_*.pth')), default=0)


def kill_at_a_random_moment(workers, folder):
    """Some time into starting, into a save, or after one."""
    before, moment = newest_checkpoint(folder), random.choice(['start', 'save', 'after', 'after'])
    while moment != 'start' and all(worker.is_alive() for worker in workers):
        saving = (folder / f'.iter_{before + 2}.pth.partial').exists()
        if saving or newest_checkpoint(folder) > before + (moment == 'save'):
            break
        time.sleep(0.001)
    time.sleep(random.uniform(0, dict(start=1, save=0.02, after=0.3)[moment]))
    for worker in random.sample(workers, len(workers)):
        worker.kill()


def main(folder, processes, kills):
    random.seed(processes)
    runs = []
    for last in [False] * kills + [True]:
        iterations = newest_checkpoint(folder) + 2 if last else 10_000
        started_at.value, port = -1, free_port()
        workers = [
            FORK.Process(target=train, args=(folder, iterations, rank, processes, port))
            for rank in range(processes)
        ]
        for worker in workers:
            worker.start()
        if not last:
            kill_at_a_random_moment(workers, folder)
        for worker in workers:
            worker.join()
        runs.append(
            dict(
                started_at=None if started_at.value < 0 else started_at.value,
                exit_codes=[worker.exitcode for worker in workers],
                newest_checkpoint=newest_checkpoint(folder),
            )
        )
    (folder / 'runs.json').write_text(json.dumps(runs))


if __name__ == '__main__':
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
