"""``mmped export``."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add('config', help='a config file, or a name from `mmped models`')
    add('checkpoint', nargs='?', help='a file, a URL or hf://...; detr_r50_person needs none')
    add('--out', metavar='FILE', help="the file to write (default: the config's name, with .onnx)")
    add('--image', help='a picture with people to check on (default: from the test data)')


def run(args: Namespace) -> None:
    from mmped.apis import export

    target = args.out or f'{Path(args.config).name.removesuffix(".py")}.onnx'
    difference = export(args.config, args.checkpoint, target, args.image)
    print(f"Wrote {target}. On ONNX Runtime its results are within {difference:.1g} of PyTorch's.")
