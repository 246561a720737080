"""``mmped convert``."""

from argparse import ArgumentParser, Namespace

from mmped.registry import register_all

# Spelt out so that help needs no torch. A test holds it to mmped.weights.CONVERTERS.
KINDS = ('pedestron-csp', 'iter-e2edet', 'iter-deformable-detr', 'hf-detr', 'laformer')


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument('kind', choices=KINDS)
    parser.add_argument('source', help="the other project's checkpoint: a file, a URL or hf://...")
    parser.add_argument('target', help='the checkpoint to write')
    parser.add_argument('--config', help="the config to fit (default: the released model's)")


def run(args: Namespace) -> None:
    register_all()
    from mmped.weights import CONVERTERS, convert_checkpoint

    converter = CONVERTERS[args.kind]
    dropped = convert_checkpoint(converter, args.source, args.target, args.config)
    if dropped:
        print(f'Left out {len(dropped)} tensors that are unused or repeated: {", ".join(dropped)}')
    print(f'Wrote {args.target}, with no tensor missing or left over. Score it with:')
    print(f'  mmped test {args.config or converter.config} {args.target}')
