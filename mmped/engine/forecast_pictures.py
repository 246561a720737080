"""``--show-dir`` for forecasters."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from mmdet.registry import HOOKS
from mmengine.hooks import Hook
from mmengine.runner import Runner

from mmped.errors import InputError
from mmped.trajectory import Forecast
from mmped.visualization.forecasts import plot_forecasts


@HOOKS.register_module()
class ForecastVisualizationHook(Hook):
    """Plots each tested forecast. It takes the settings of ``DetVisualizationHook``."""

    def __init__(
        self,
        draw: bool = False,
        test_out_dir: str = 'forecasts',
        show: bool = False,
        wait_time: float = 0,
    ) -> None:
        if show:
            raise InputError('forecasts are not shown in a window; use --show-dir')
        self.draw, self.test_out_dir = draw, test_out_dir

    def after_test_iter(
        self, runner: Runner, batch_idx: int, data_batch: Any = None, outputs: Any = None
    ) -> None:
        forecasts: Sequence[dict[str, Any]] = outputs if self.draw else ()
        for fields in forecasts:
            name = quote(f'{fields["scene_id"]}_{fields["agent_id"]}', safe='')
            folder = Path(runner.log_dir, self.test_out_dir)
            plot_forecasts([Forecast(**fields)], folder / f'{name}.png')
