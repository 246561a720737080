"""A picture of a forecast: the lanes, their scores, and the modes."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from mmped.files import replacing
from mmped.trajectory import Forecast, Scene

MARGIN_M = 2.0


def _draw_lanes(axes: Axes, forecast: Forecast) -> LineCollection | None:
    if forecast.lanes is None:
        return None
    axes.add_collection(LineCollection(list(forecast.lanes), colors='0.85', zorder=0))
    if forecast.lane_probabilities is None:
        return None
    scores = forecast.lane_probabilities.max(0)
    order = np.argsort(scores)
    order = order[scores[order] > 0.02]
    scored = LineCollection(
        list(forecast.lanes[order]), array=scores[order], cmap='Greens', clim=(0, 1), linewidths=7
    )
    axes.add_collection(scored)
    return scored


def _draw_modes(axes: Axes, forecast: Forecast) -> None:
    now, strengths = forecast.past[-1], forecast.probabilities / forecast.probabilities.max()
    for points, strength in zip(forecast.trajectories, strengths, strict=True):
        style = dict(color='tab:orange', alpha=0.25 + 0.75 * strength, linewidth=0.7 + strength)
        axes.plot(*np.vstack([now, points]).T, '.-', markevery=[-1], label='modes', **style)
    axes.plot(*forecast.past.T, 'o-', color='tab:blue', markevery=[-1], label='past')
    if forecast.future is not None:
        axes.plot(*np.vstack([now, forecast.future]).T, 'k--', linewidth=1, label='truth')


def plot_forecasts(
    forecasts: Sequence[Forecast], path: str | Path, scene: Scene | None = None
) -> None:
    """Write one picture of a scene's forecasts. With ``scene``, everybody's past is in it too."""
    figure = Figure(figsize=(7, 6), layout='constrained')
    axes = figure.subplots()
    scored = [lines for forecast in forecasts if (lines := _draw_lanes(axes, forecast))]
    if scored:
        figure.colorbar(scored[0], ax=axes, label='lane score, at its best step', shrink=0.6)
    if scene is not None:
        seen_s = (len(forecasts[0].past) - 0.5) * forecasts[0].step_s
        recent = scene.past[scene.present][:, scene.times_s > -seen_s]
        axes.add_collection(LineCollection(list(recent), colors='0.55', linewidths=1))
    for forecast in forecasts:
        _draw_modes(axes, forecast)

    points = np.concatenate([line.get_xydata() for line in axes.lines])
    middle = (points.min(0) + points.max(0)) / 2
    reach = 0.65 * np.ptp(points, axis=0).max() + MARGIN_M
    x_range, y_range = np.column_stack([middle - reach, middle + reach])
    axes.set(xlim=x_range, ylim=y_range, aspect='equal', xlabel='x (m)', ylabel='y (m)')
    axes.set_title(forecasts[0].scene_id, parse_math=False, usetex=False)
    one_of_each = {line.get_label(): line for line in reversed(axes.lines)}
    axes.legend(handles=list(one_of_each.values()))
    with replacing(path) as partial:
        figure.savefig(partial, format=Path(path).suffix[1:] or 'png', dpi=110)
