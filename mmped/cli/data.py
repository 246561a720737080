"""``mmped data``. Only a config needs torch."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mmped.cli._reading import add_reader_arguments
from mmped.errors import InputError

if TYPE_CHECKING:
    from mmped.annotations import Annotations

SHOWN = 10  # problems of each kind, without --all


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest='action', metavar='ACTION', required=True)

    def add_action(name: str, summary: str) -> ArgumentParser:
        action = actions.add_parser(name, help=summary, description=summary)
        action.add_argument('source', type=Path, help='annotations as downloaded, or a config')
        action.add_argument(
            '--split', choices=('train', 'val', 'test'), default='train', help="a config's"
        )
        add_reader_arguments(action)
        return action

    check = add_action('check', 'report every missing image and faulty box')
    check.add_argument('--decode', action='store_true', help='decode each image in full')
    check.add_argument('--all', action='store_true', help=f'list more than {SHOWN} of a kind')
    stats = add_action('stats', 'summarise and plot height, visibility and crowding')
    stats.add_argument('--out', metavar='DIR', type=Path, help='write the plot there')
    preview = add_action('preview', "draw samples; a config's go through its augmentation")
    preview.add_argument('--out', metavar='DIR', type=Path, required=True)
    preview.add_argument('--count', type=int, default=8, help='default: %(default)s')
    preview.add_argument('--seed', type=int, default=0)

    summary = 'draw a labelled crowd, as CrowdHuman files'
    generate = actions.add_parser('generate', help=summary, description=summary)
    generate.add_argument('folder', type=Path)
    generate.add_argument('--images', type=int, help='how many')
    generate.add_argument('--seed', type=int)
    generate.add_argument('--size', type=int, nargs=2, metavar=('WIDTH', 'HEIGHT'))
    generate.add_argument('--crowding', type=float, help='1 is as dense as CrowdHuman')
    generate.add_argument('--clip-length', type=int, help='frames of each scene')
    generate.add_argument('--depth', action='store_true', help='also write depth maps')


def run(args: Namespace) -> int | None:
    actions = {'check': _check, 'stats': _stats, 'preview': _preview, 'generate': _generate}
    return actions[args.action](args)


def _check(args: Namespace) -> int:
    from mmped.evaluation.report import printable
    from mmped.evaluation.survey import find_problems

    total = 0
    for record, images in _records(args):
        problems = find_problems(record, images, args.decode)
        count = sum(map(len, problems.values()))
        print(f'{record.source}: {len(record)} images, {len(record.full)} boxes, {count} problems')
        if images is None:
            print('The images were not checked; name their folder with --images.')
        for kind, cases in problems.items():
            shown = cases if args.all else cases[:SHOWN]
            print(f'\n{len(cases)} {kind}:', *map(printable, shown), sep='\n  ')
            if len(shown) < len(cases):
                print(f'  and {len(cases) - len(shown)} more; --all lists them')
        total += count
    return int(total > 0)


def _stats(args: Namespace) -> None:
    from mmped.evaluation.report import format_table
    from mmped.evaluation.survey import summarise

    for index, (record, _) in enumerate(_records(args)):
        print(record.source, format_table(list(summarise(record).items()), 2), sep='\n')
        if args.out:
            from mmped.visualization.statistics import plot_statistics

            path = args.out / f'statistics{index + 1 if index else ""}.png'
            plot_statistics(record, path)
            print(f'Wrote {path}')


def _preview(args: Namespace) -> None:
    from PIL import Image

    from mmped.visualization.samples import draw_augmented, draw_labelled

    if args.count < 1 or args.seed < 0:
        raise InputError('--count must be positive, and --seed not negative')
    if _is_config(args.source):
        pictures = draw_augmented(_dataset(args), args.count, args.seed)
    else:
        [(record, images)] = _records(args)
        if images is None:
            raise InputError(f'{args.source}: name the folder of its images with --images')
        pictures = draw_labelled(record, images, args.count, args.seed)
    args.out.mkdir(parents=True, exist_ok=True)
    for index, picture in enumerate(pictures):
        path = args.out / f'sample_{index:03d}.jpg'
        Image.fromarray(picture).save(path, quality=90)
        print(f'Wrote {path}')
    print('Full boxes are green, visible ones blue, heads yellow and ignore regions red.')


def _generate(args: Namespace) -> None:
    from dataclasses import fields

    from mmped.annotations.crowd import CrowdSettings, generate

    given = {field.name: getattr(args, field.name, None) for field in fields(CrowdSettings)}
    settings = CrowdSettings(**{key: value for key, value in given.items() if value is not None})
    print(f'Wrote {generate(args.folder, settings)}')


def _is_config(source: Path) -> bool:
    from mmped.zoo import shipped_configs

    if source.suffix == '.py':
        return True
    return not source.exists() and any(path.stem == str(source) for path in shipped_configs())


def _records(args: Namespace) -> Iterator[tuple['Annotations', Path | None]]:
    """Each set of annotations that the source names, with its image folder where known."""
    from mmped.annotations import read_annotations
    from mmped.annotations.reading import guess_image_folder

    if not _is_config(args.source):
        record = read_annotations(args.source, args.format, **dict(args.reader))
        yield record.select(args.box or 'full'), args.images or guess_image_folder(record)
        return
    whole = _dataset(args)
    from mmped.datasets.dataset import leaf_datasets

    for dataset in leaf_datasets(whole):
        if not hasattr(dataset, 'annotations'):
            kind = type(dataset).__name__
            raise InputError(f'{args.source}: uses {kind}; name its annotation file instead')
        used = [dataset.get_data_info(index)['position'] for index in range(len(dataset))]
        yield dataset.annotations.take_images(used), Path(dataset.data_prefix['img'])


def _dataset(args: Namespace) -> Any:
    if args.format or args.reader or args.box or args.images:
        raise InputError('a config says itself what --format, --reader, --box and --images would')
    from mmped.apis import build_dataset, load_config
    from mmped.config import reads_scenes

    cfg = load_config(args.source)
    if reads_scenes(cfg, args.split):
        raise InputError(
            f'{args.source}: has scenes, not boxes; `mmped test --show-dir` draws them'
        )
    return build_dataset(cfg, args.split)
