"""``mmped test``, and ``tools/test.py``."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from mmped.cli._running import add_shared_arguments, config_from
from mmped.errors import InputError

if TYPE_CHECKING:
    from mmengine import Config


def add_arguments(parser: ArgumentParser) -> None:
    add_shared_arguments(parser)
    parser.add_argument('checkpoint', help='a file, a URL or hf://OWNER/MODEL/FILE')
    parser.add_argument('--out', help='write the predictions to this .pkl file')
    parser.add_argument('--show', action='store_true', help='show the predictions in a window')
    parser.add_argument('--show-dir', help="draw the predictions into this folder of the run's")
    parser.add_argument('--wait-time', type=float, default=2, help='seconds to show each image')
    parser.add_argument('--tta', action='store_true', help='test-time augmentation (default: flip)')


def _use_tta(cfg: 'Config') -> None:
    dataset = cfg.test_dataloader.dataset
    while 'dataset' in dataset:
        dataset = dataset.dataset
    if 'pipeline' not in dataset:
        raise InputError(f'{cfg.filename}: --tta is for detectors')
    keys = (
        'img_id',
        'img_path',
        'ori_shape',
        'img_shape',
        'scale_factor',
        'flip',
        'flip_direction',
    )
    flips = [dict(type='RandomFlip', prob=1.0), dict(type='RandomFlip', prob=0.0)]
    both = dict(
        type='TestTimeAug', transforms=[flips, [{**dataset.pipeline[-1], 'meta_keys': keys}]]
    )
    dataset.pipeline = cfg.get('tta_pipeline') or [*dataset.pipeline[:-1], both]

    own = cfg.model.get('test_cfg') or {}
    own = own.get('rcnn', own)
    merging = dict(
        nms=own.get('nms', dict(type='nms', iou_threshold=0.5)),
        max_per_img=own.get('max_per_img', 100),
    )
    wrapper = cfg.get('tta_model') or dict(type='DetTTAModel', tta_cfg=merging)
    cfg.model = dict(wrapper, module=cfg.model)
    # The checkpoint holds the averaged weights, under names that the wrapped model lacks.
    cfg.custom_hooks = [hook for hook in cfg.get('custom_hooks') or [] if hook.type != 'EMAHook']


def run(args: Namespace) -> None:
    from mmped.apis import test

    cfg = config_from(args)
    if args.show or args.show_dir:
        from mmdet.engine.hooks.utils import trigger_visualization_hook

        cfg = trigger_visualization_hook(cfg, args)
    if args.tta:
        _use_tta(cfg)
    test(cfg, args.checkpoint, amp=args.amp, out=args.out)
