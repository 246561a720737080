"""A dataset's heights, visibility and crowding."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, ScalarFormatter

from mmped.annotations import Annotations
from mmped.evaluation.survey import pairs_per_image
from mmped.visualization.curves import save


def plot_statistics(annotations: Annotations, path: str | Path) -> None:
    people = annotations.take_boxes(~annotations.ignore)
    figure = Figure(figsize=(9, 6), layout='constrained')
    title = f'{Path(people.source).name}: {len(people.full)} people in {len(people)} images'
    figure.suptitle(title, parse_math=False)
    height, visibility, density, crowding = figure.subplots(2, 2).flat

    heights = np.maximum(people.full[:, 3], 1)
    ends = heights.min(initial=32), heights.max(initial=128)
    height.hist(heights, np.geomspace(*ends, 30))
    height.set_xscale('log', base=2)
    height.xaxis.set_major_formatter(ScalarFormatter())
    height.xaxis.set_minor_formatter(NullFormatter())
    height.set(xlabel='height in pixels', ylabel='people')

    known = people.visibility[~np.isnan(people.visibility)]
    visibility.hist(np.clip(known, 0, 1), np.linspace(0, 1, 21))
    visibility.set(xlabel='visible share of the body', ylabel='people')
    if not len(known):
        visibility.text(0.5, 0.5, 'not labelled', ha='center', transform=visibility.transAxes)
        visibility.set_yticks([])

    counts = np.diff(people.offsets)
    step = counts.max() // 40 + 1
    density.hist(counts, np.arange(0, counts.max() + step + 1, step) - 0.5)
    density.set(xlabel='people in an image', ylabel='images')

    pairs = pairs_per_image(people)
    bars = crowding.bar([f'{iou:g}' for iou in pairs], list(pairs.values()))
    crowding.bar_label(bars, fmt='%.2f', fontsize=8)
    crowding.margins(y=0.1)
    crowding.set(xlabel='IoU over', ylabel='pairs of people an image')
    save(figure, path)
