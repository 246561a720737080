"""Rewrites the tables of docs/model-zoo.md, and its plot, from the metafiles.

    python tools/benchmarks/zoo_page.py

A table stands between the comments `<!-- NAME -->` and `<!-- end -->`.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, product
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from mmped import zoo

Result = dict[str, Any]  # an entry of a metafile's Results

PAGE = Path(__file__).parents[2] / 'docs' / 'model-zoo.md'
DATASETS = ('Generated crowds', 'MOT frames')
SUBSETS = ('Reasonable', 'Heavy', 'Small')
COLUMNS = {
    'All MR': 'All',
    'AP50': 'AP50',
    'JI': 'JI',
    'Recall': 'Recall',
    'Training CPU s': 'Training, s',
    'Latency ms': 'Latency, ms',
}


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f'| {" | ".join(cells)} |' for cells in (header, *rows)]
    lines.insert(1, '|---' * len(header) + '|')
    return '\n'.join(lines)


def results_with(key: str) -> list[Result]:
    """The results that have that key, each with its ``Model``."""
    return [
        dict(result, Model=model)
        for model in zoo.models()
        for result in model.get('Results', [])
        if key in result
    ]


def compared_on(dataset: str) -> list[Result]:
    return [result for result in results_with('Row') if result['Dataset'] == dataset]


def family(result: Result) -> str:
    return result.get('Baseline') or result['Row']


def by_family(results: list[Result]) -> list[Result]:
    """Each baseline, then the methods that are measured against it."""
    return sorted(results, key=lambda own: (family(own), 'Baseline' in own, own['Row'].lower()))


def method_table() -> str:
    rows = []
    for name, method in sorted(zoo.methods().items(), key=lambda pair: pair[0].lower()):
        about = method['Metadata']
        rows.append([f'[{name}](../{method["README"]})', about['Idea'], ', '.join(about['Labels'])])
    return table(['Method', 'Idea', 'Labels that it needs'], rows)


def comparison_table(results: list[Result]) -> str:
    rows = []
    for result in by_family(results):
        name = result['Row'] if 'Baseline' in result else f'**{result["Row"]}**'
        rows.append([name, *comparison_cells(result)])
        rows += [[f'↳ {own["Row"]}', *comparison_cells(own)] for own in result.get('Variants', [])]
    return table(['Method', *SUBSETS, *COLUMNS.values()], rows)


def comparison_cells(result: Result) -> list[str]:
    metrics, cells = result['Metrics'], []
    for subset in SUBSETS:
        low, high = result['Intervals'][subset]
        mark = ' †' if result.get('p', {}).get(subset, 1) < 0.05 else ''
        cells.append(f'{metrics[f"{subset} MR"]} ({low:.0f}–{high:.0f}){mark}')
    return cells + [str(metrics.get(key, '')) for key in COLUMNS]


def figure_table(key: str, last_column: str) -> str:
    """The results that are ``Published``, or ``Measured`` outside the comparison."""
    rows = []
    for result in sorted(results_with(key), key=lambda own: own['Dataset']):
        model = result['Model']
        figures = ', '.join(f'{name} {value}' for name, value in result['Metrics'].items())
        link = f'[`{model["Name"]}`](../{model["Config"]})'
        rows.append([result['Dataset'], model['In Collection'], link, figures, result[key]])
    return table(['Data', 'Method', 'Config', 'Figures', last_column], rows)


def refreshed(page: str) -> str:
    tables = {
        'methods': method_table(),
        'published': figure_table('Published', 'Source'),
        'measured': figure_table('Measured', 'How'),
        **{dataset: comparison_table(compared_on(dataset)) for dataset in DATASETS},
    }
    pattern = re.compile(r'<!-- (.+?) -->\n.*?<!-- end -->', re.DOTALL)
    return pattern.sub(lambda old: f'<!-- {old[1]} -->\n{tables[old[1]]}\n<!-- end -->', page)


def point(result: Result) -> tuple[float, float]:
    return result['Metrics']['Latency ms'], result['Metrics']['Reasonable MR']


def draw(axes: Axes, dataset: str) -> None:
    results = by_family(compared_on(dataset))
    for baseline, members in groupby(results, family):
        axes.scatter(*zip(*map(point, members), strict=True), label=f'Against {baseline}')
    axes.set(title=dataset, xlabel='Latency on one CPU core, ms', ylabel='Reasonable MR⁻², %')
    axes.margins(0.12, 0.06)
    axes.grid(alpha=0.25)
    axes.legend()


def name_points(axes: Axes, results: list[Result]) -> None:
    """Put each name at the nearest place where it covers no point and no other name."""
    dots = axes.transData.transform([point(result) for result in results])
    taken = [Bbox([dot - 5, dot + 5]) for dot in dots]
    for result in results:
        leader = dict(arrowstyle='-', color='0.7', linewidth=0.6, shrinkA=0, shrinkB=3)
        name = axes.annotate(
            result['Row'], point(result), (0, 0), textcoords='offset points', size=8, va='center'
        )
        steps = product(range(-60, 61, 5), (-50, -25, -7, 7, 25, 50))
        for up, right in sorted(steps, key=lambda step: step[0] ** 2 + (step[1] - 1) ** 2):
            name.set(position=(right, up), ha='left' if right > 0 else 'right')
            extent = name.get_window_extent().padded(1)
            if extent.x1 < axes.bbox.x1 and not extent.count_overlaps(taken):
                break
        taken.append(extent)
        axes.annotate('', point(result), (right, up), textcoords='offset points', arrowprops=leader)


def main() -> None:
    PAGE.write_text(refreshed(PAGE.read_text(encoding='utf-8')), encoding='utf-8')
    figure = Figure((11, 14))
    FigureCanvasAgg(figure)
    margins = dict(top=0.97, bottom=0.04, left=0.07, right=0.98, hspace=0.14)
    panels = figure.subplots(len(DATASETS), height_ratios=(3, 2), gridspec_kw=margins)
    for axes, dataset in zip(panels, DATASETS, strict=True):
        draw(axes, dataset)
        figure.canvas.draw()  # which settles the limits
        name_points(axes, compared_on(dataset))
    figure.savefig(PAGE.with_suffix('.png'))


if __name__ == '__main__':
    main()
