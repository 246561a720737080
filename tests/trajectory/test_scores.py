import json

import h5py
import numpy as np
import pyarrow.parquet
import pytest

from mmped.errors import InputError
from mmped.trajectory import Forecast
from mmped.trajectory.evaluator import ForecastMetric
from mmped.trajectory.metrics import score_forecasts
from mmped.trajectory.submission import write_forecasts


def forecast(errors, probabilities, known=True):
    """Each mode's errors, along x."""
    points = np.stack([errors, np.zeros_like(errors)], -1).astype(float)
    future = np.zeros(points.shape[1:]) if known else None
    return Forecast('12', 'car', 0.5, points, np.array(probabilities), np.zeros((2, 2)), future)


def test_the_protocols_differ_as_their_benchmarks_do():
    # The second mode ends best, the first is best on average, and the third is not kept.
    forecasts = [forecast([[0, 2], [3, 1], [0, 0]], [0.6, 0.3, 0.1])]
    argoverse = {'minADE_2': 2, 'minFDE_2': 1, 'MR_2': 0, 'brier-minFDE_2': 1 + (2 / 3) ** 2}
    assert score_forecasts(forecasts, 'argoverse1', [2]) == pytest.approx(argoverse)
    assert score_forecasts(forecasts, 'nuscenes', [2]) == {'minADE_2': 1, 'minFDE_2': 1, 'MR_2': 1}
    assert score_forecasts(forecasts, 'argoverse1', [1])['MR_1'] == 0  # exactly 2 m is a hit


def test_the_submission_formats(tmp_path):
    forecasts = [forecast([[1, 2], [3, 4]], [0.75, 0.25])]
    with h5py.File(write_forecasts(forecasts, tmp_path / 'a', 'argoverse1')) as file:
        rows = [[12, 1, 0, 0.75], [12, 2, 0, 0.75], [12, 3, 0, 0.25], [12, 4, 0, 0.25]]
        assert file['argoverse_forecasting'][:].tolist() == rows
    modes = [[[1, 0], [2, 0]], [[3, 0], [4, 0]]]
    assert json.loads(write_forecasts(forecasts, tmp_path / 'a', 'nuscenes').read_text()) == [
        dict(instance='car', sample='12', prediction=modes, probabilities=[0.75, 0.25])
    ]
    table = pyarrow.parquet.read_table(write_forecasts(forecasts, tmp_path / 'a', 'argoverse2'))
    assert table.to_pylist()[1] == dict(
        scenario_id='12',
        track_id='car',
        probability=0.25,
        predicted_trajectory_x=[3, 4],
        predicted_trajectory_y=[0, 0],
    )


def test_a_split_without_futures_is_written_and_never_scored(tmp_path):
    results = [forecast([[1, 2]], [1.0], known=False)]
    metric = ForecastMetric('nuscenes', str(tmp_path / 'out'), format_only=True)
    assert metric.compute_metrics(results) == {}
    assert (tmp_path / 'out.json').exists()
    with pytest.raises(InputError, match='agent car lacks the 2 future steps'):
        ForecastMetric('nuscenes').compute_metrics(results)
