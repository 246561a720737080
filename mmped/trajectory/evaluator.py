"""Scores forecasts in MMEngine's validation and test loops."""

from collections.abc import Sequence
from typing import Any

from mmdet.registry import METRICS
from mmengine.evaluator import BaseMetric
from mmengine.logging import print_log

from mmped.errors import InputError
from mmped.trajectory.metrics import PROTOCOLS, score_forecasts
from mmped.trajectory.scene import Forecast
from mmped.trajectory.settings import choose
from mmped.trajectory.submission import write_forecasts


@METRICS.register_module()
class ForecastMetric(BaseMetric):
    """
    Args:
        protocol: a key of :data:`mmped.trajectory.metrics.PROTOCOLS`.
        outfile_prefix: where to write the benchmark's submission.
        format_only: only write it, for a split whose futures are withheld.
    """

    default_prefix = 'forecast'

    def __init__(
        self,
        protocol: str,
        outfile_prefix: str | None = None,
        format_only: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        choose(PROTOCOLS, 'protocol', protocol)
        if format_only and not outfile_prefix:
            raise InputError('format_only needs an outfile_prefix to write to')
        self.protocol, self.outfile_prefix, self.format_only = protocol, outfile_prefix, format_only

    def process(self, data_batch: Any, data_samples: Sequence[dict[str, Any]]) -> None:
        unscored: dict[str, Any] = dict(lanes=None, lane_probabilities=None)
        self.results.extend(Forecast(**{**fields, **unscored}) for fields in data_samples)

    def compute_metrics(self, results: list[Forecast]) -> dict[str, float]:
        if self.outfile_prefix:
            path = write_forecasts(results, self.outfile_prefix, self.protocol)
            print_log(f'Wrote {path}', logger='current')
        return {} if self.format_only else score_forecasts(results, self.protocol)
