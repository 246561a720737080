"""``mmped models``."""

from argparse import ArgumentParser, Namespace

from mmped import zoo


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument('words', nargs='*', help='list only the rows that hold all of these')
    parser.add_argument('--paths', action='store_true', help="print only the configs' paths")


def run(args: Namespace) -> None:
    rows = []
    for model in zoo.models():
        data = model.get('Metadata', {}).get('Training Data', '')
        row = (model['Name'], model['In Collection'], str(data), model.get('Weights') or '-')
        if all(word.lower() in ' '.join(row).lower() for word in args.words):
            rows.append((row, zoo.ROOT / model['Config']))
    if args.paths:
        print(*(path for _, path in rows), sep='\n')
        return
    table = [('Config', 'Method', 'Training data', 'Weights'), *(row for row, _ in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for cells in table:
        print('  '.join(map(str.ljust, cells, widths)).rstrip())
