"""Results as text."""

from collections.abc import Mapping, Sequence

from mmped.evaluation.breakdown import Errors
from mmped.evaluation.scoring import ClassScores, Evaluation, Scores
from mmped.evaluation.uncertainty import Comparison, Interval

HEADINGS = {'mr': 'MR-2', 'ap': 'AP', 'ji': 'JI'}


def percent(fraction: float | None) -> str:
    return '-' if fraction is None else f'{100 * fraction:.2f}'


def printable(name: object) -> str:
    """Names come from users' files, and must not steer the terminal."""
    return ''.join(letter if letter.isprintable() else '?' for letter in str(name))


def format_table(rows: Sequence[Sequence[object]], text_columns: int = 1) -> str:
    """The first columns are aligned left, and the rest right."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        aligned = [
            cell.ljust(width) if column < text_columns else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ]
        lines.append('  '.join(aligned).rstrip())
    return '\n'.join(lines)


def format_scores(evaluations: Mapping[str, Evaluation]) -> str:
    """Named detectors side by side, under a line that says what they were scored against."""
    first = next(iter(evaluations.values()))
    labels, columns = first.annotations, first.protocol.columns
    blanks = [''] * (len(columns) - 1)
    rows: list[list[object]] = [
        ['', '', '', *(cell for name in evaluations for cell in (name, *blanks))],
        [
            'Subset',
            'Who counts',
            'People',
            *[HEADINGS[each] for each in columns] * len(evaluations),
        ],
    ]
    for name, subset in first.protocol.subsets.items():
        scores = [evaluation[name] for evaluation in evaluations.values()]
        rows.append([name, subset.describe(), scores[0].people, *_figures(scores, columns)])
        for label in labels.classes if len(labels.classes) > 1 else ():
            own = [each.classes[label] for each in scores]
            rows.append([f'  {label}', '', own[0].curve.people, *_figures(own, columns)])
    title = (
        f'Protocol {first.protocol.name}, {len(labels)} images of {labels.source} '
        f'({labels.format or "arrays"}). In percent; lower MR-2 is better.'
    )
    return f'{printable(title)}\n{format_table(rows, text_columns=2)}'


def _figures(scores: Sequence[Scores | ClassScores], columns: Sequence[str]) -> list[str]:
    return [percent(getattr(each, figure)) for each in scores for figure in columns]


def format_errors(breakdowns: Mapping[str, Sequence[Errors]], subset: str) -> str:
    """Named detectors' errors side by side."""
    rows: list[list[object]] = [
        ['', '', *(cell for name in breakdowns for cell in (name, ''))],
        ['Error', 'Kind', *('Count', 'MR-2 won') * len(breakdowns)],
    ]
    group = ''
    for kind in zip(*breakdowns.values(), strict=True):
        figures = [cell for errors in kind for cell in (len(errors), percent(errors.gain))]
        rows.append(['' if kind[0].group == group else kind[0].group, kind[0].kind, *figures])
        group = kind[0].group
    title = f'Errors in {subset} at one false positive an image, and what fixing each would win.'
    return f'{printable(title)}\n{format_table(rows, text_columns=2)}'


def format_uncertainty(
    evaluations: Mapping[str, Evaluation],
    intervals: Mapping[str, Interval | None],
    comparisons: Mapping[str, Comparison | None],
) -> str:
    """Each detector's interval, and its paired test against the first."""
    first = next(iter(evaluations))
    rows = [['Detector', 'MR-2', '95% interval', f'Minus {first}', '95% interval', 'p']]
    for name, evaluation in evaluations.items():
        test = comparisons.get(name)
        paired = (
            [percent(test.difference), _span(test.interval), f'{test.p_value:.3f}'] if test else []
        )
        row = [name, percent(evaluation.headline.mr), _span(intervals[name]), *paired]
        rows.append(row + [''] * (6 - len(row)))
    title = f'MR-2 in {evaluations[first].protocol.headline} over resampled images.'
    return f'{printable(title)}\n{format_table([row[: 6 if comparisons else 3] for row in rows])}'


def _span(interval: Interval | None) -> str:
    return '-' if interval is None else f'{percent(interval.low)} to {percent(interval.high)}'
