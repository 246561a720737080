"""``mmped models``."""

from argparse import ArgumentParser, Namespace
from typing import Any

from mmped import zoo

HEADER = ('Config', 'Method', 'Labels', 'Training data', 'Result', 'Weights')


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument('words', nargs='*', help='list only the rows that hold all of these')
    parser.add_argument('--paths', action='store_true', help="print only the configs' paths")


def run(args: Namespace) -> None:
    rows = []
    for model in zoo.models():
        row = _cells(model)
        if all(word.lower() in ' '.join(row).lower() for word in args.words):
            rows.append((row, zoo.ROOT / model['Config']))
    if args.paths:
        print(*(path for _, path in rows), sep='\n')
        return
    table = [HEADER, *(row for row, _ in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for cells in table:
        print('  '.join(map(str.ljust, cells, widths)).rstrip())


def _cells(model: dict[str, Any]) -> tuple[str, ...]:
    method = zoo.methods()[model['In Collection']]
    # A model may need other labels than the rest of its method.
    metadata = method.get('Metadata', {}) | model.get('Metadata', {})
    labels = ', '.join(label.removesuffix(' boxes') for label in metadata.get('Labels', []))
    data = str(metadata.get('Training Data', ''))
    return (
        model['Name'],
        method['Name'],
        labels,
        data,
        _headline(model),
        model.get('Weights') or '-',
    )


def _headline(model: dict[str, Any]) -> str:
    """The first figure of the first result."""
    if not model.get('Results'):
        return '-'
    result = model['Results'][0]
    metric, value = next(iter(result['Metrics'].items()))
    return f'{metric} {value} ({"published" if "Published" in result else "ours"})'
