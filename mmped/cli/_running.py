"""The flags that ``train`` and ``test`` share, which are MMDetection's."""

import os
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from mmped.errors import InputError

if TYPE_CHECKING:
    from mmengine import Config


def add_config_options(parser: ArgumentParser) -> None:
    parser.add_argument('--work-dir', help='for logs and checkpoints (default: under work_dirs/)')
    parser.add_argument(
        '--cfg-options',
        nargs='+',
        action='extend',
        default=[],
        metavar='KEY=VALUE',
        help='override settings, as in train_cfg.max_iters=100 or key="[a,b]"',
    )


def add_shared_arguments(parser: ArgumentParser) -> None:
    parser.add_argument('config', help='a config file, or a name from `mmped models`')
    add_config_options(parser)
    parser.add_argument(
        '--amp', action='store_true', help='mixed precision: float16 on a GPU, bfloat16 on a CPU'
    )
    parser.add_argument('--launcher', choices=['none', 'pytorch', 'slurm', 'mpi'], default='none')
    parser.add_argument('--local-rank', '--local_rank', default='0', help='set by launchers')


def config_from(args: Namespace) -> 'Config':
    from mmped.apis import load_config  # first: it explains a broken stack

    # isort: split
    from mmengine import DictAction

    if malformed := [option for option in args.cfg_options if '=' not in option]:
        raise InputError(f'--cfg-options takes KEY=VALUE, not {malformed[0]}')
    DictAction([], 'options')(None, args, args.cfg_options)
    os.environ.setdefault('LOCAL_RANK', getattr(args, 'local_rank', '0'))
    cfg = load_config(args.config, args.options)
    cfg.launcher = getattr(args, 'launcher', 'none')
    cfg.work_dir = args.work_dir or cfg.work_dir
    return cfg
