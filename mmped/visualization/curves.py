"""Miss rate against false positives, and precision against recall."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

from mmped.evaluation import Evaluation
from mmped.evaluation.scoring import ClassScores

MISS_RATE_TICKS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.64, 0.8, 1)
LINE_STYLES = ('-', '--', ':', '-.')


def plot_curves(
    evaluations: Mapping[str, Evaluation], prefix: str | Path, subset: str | None = None
) -> list[Path]:
    """Write `<prefix>miss_rate.png` and `<prefix>precision_recall.png` for named detectors."""
    paths = [Path(f'{prefix}miss_rate.png'), Path(f'{prefix}precision_recall.png')]
    plot_miss_rate(evaluations, paths[0], subset)
    plot_precision_recall(evaluations, paths[1], subset)
    return paths


def plot_miss_rate(
    evaluations: Mapping[str, Evaluation], path: str | Path, subset: str | None = None
) -> None:
    """The log-log plot, by default of the headline subset. The path's suffix gives the format."""
    axes, lines = _start(evaluations, subset)
    lowest = 0.5
    for name, scores in sorted(lines.items(), key=lambda line: -(line[1].mr or 0)):
        # A curve starts with everybody missed, and stays level after its last detection.
        fppi = np.concatenate([[0], scores.curve.fppi, [1e6]])
        miss_rate = 1 - np.concatenate([[0], scores.curve.recall])
        miss_rate = np.append(miss_rate, miss_rate[-1])
        lowest = min(lowest, miss_rate[fppi <= 10].min())
        x, y = np.maximum(fppi, 1e-6), np.maximum(miss_rate, 1e-6)
        _draw(axes, x, y, f'{scores.mr:.2%}  {name}', list(lines).index(name), 'steps-post')
    axes.set(xscale='log', yscale='log', xlabel='false positives per image', ylabel='miss rate')
    axes.set_yticks(MISS_RATE_TICKS, [f'{tick:g}' for tick in MISS_RATE_TICKS])
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.set(xlim=(1e-3, 10), ylim=(max(0.8 * lowest, 0.008), 1.05))
    axes.axvspan(0.01, 1, color='0.95', zorder=0)
    _finish(axes, 'MR$^{-2}$', path)


def plot_precision_recall(
    evaluations: Mapping[str, Evaluation], path: str | Path, subset: str | None = None
) -> None:
    axes, lines = _start(evaluations, subset)
    for name, scores in sorted(lines.items(), key=lambda line: line[1].ap or 0):
        curve, label = scores.curve, f'{scores.ap:.2%}  {name}'
        _draw(axes, curve.recall, curve.precision, label, list(lines).index(name), 'default')
    axes.set(xlabel='recall', ylabel='precision', xlim=(0, 1), ylim=(0, 1.02))
    _finish(axes, 'AP', path)


def save(figure: Figure, path: str | Path) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=130)


def _start(
    evaluations: Mapping[str, Evaluation], subset: str | None
) -> tuple[Axes, dict[str, ClassScores]]:
    protocol = next(iter(evaluations.values())).protocol
    subset = subset or protocol.headline
    axes = Figure(figsize=(6.4, 4.8), layout='constrained').subplots()
    title = f'{protocol.name}, {subset} ({protocol.subsets[subset].describe()})'
    axes.set_title(title, fontsize=10, parse_math=False)
    lines = {}
    for name, evaluation in evaluations.items():
        classes = evaluation[subset].classes
        for label, scores in classes.items():
            if scores.curve.people:
                lines[name if len(classes) == 1 else f'{name}: {label}'] = scores
    return axes, lines


def _draw(axes: Axes, x: np.ndarray, y: np.ndarray, label: str, index: int, steps: str) -> None:
    """`index` gives a detector the same look in every plot."""
    style = LINE_STYLES[index // 10 % len(LINE_STYLES)]
    axes.plot(x, y, style, color=f'C{index % 10}', label=label, drawstyle=steps)


def _finish(axes: Axes, figure_name: str, path: str | Path) -> None:
    axes.grid(color='0.85', linewidth=0.6)
    if axes.lines:
        for text in axes.legend(title=figure_name, loc='lower left', fontsize=9).get_texts():
            text.set_parse_math(False)
    assert isinstance(axes.figure, Figure)
    save(axes.figure, path)
