"""``mmped train``, and ``tools/train.py``."""

from argparse import ArgumentParser, Namespace

from mmped.cli._running import add_shared_arguments, config_from
from mmped.errors import InputError


def add_arguments(parser: ArgumentParser) -> None:
    add_shared_arguments(parser)
    parser.add_argument(
        '--auto-scale-lr', action='store_true', help='scale the learning rate to the batch size'
    )
    parser.add_argument(
        '--resume',
        nargs='?',
        const='auto',
        metavar='CHECKPOINT',
        help='continue from this checkpoint, or from the latest one in the work folder',
    )


def run(args: Namespace) -> None:
    from mmped.apis import train

    cfg = config_from(args)
    if args.auto_scale_lr:
        if 'base_batch_size' not in (cfg.get('auto_scale_lr') or {}):
            raise InputError(f'{args.config}: --auto-scale-lr needs auto_scale_lr.base_batch_size')
        cfg.auto_scale_lr.enable = True
    train(cfg, amp=args.amp, resume=args.resume)
