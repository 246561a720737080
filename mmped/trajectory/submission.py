"""Forecasts in the formats of the benchmarks' servers, and in our own."""

from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec
import numpy as np

from mmped.errors import InputError, optional_import
from mmped.files import replacing
from mmped.trajectory.scene import Forecast

NUSCENES_MODES = 25


def _write_argoverse1(forecasts: Sequence[Forecast], path: Path) -> None:
    rows = []
    for forecast in forecasts:
        if not forecast.scene_id.isdecimal():
            raise InputError(f'{forecast.scene_id}: Argoverse 1 knows a scene by its number')
        points = forecast.trajectories.reshape(-1, 2)
        probability = np.repeat(forecast.probabilities, forecast.trajectories.shape[1])
        rows.append(
            np.column_stack([np.full(len(points), int(forecast.scene_id)), points, probability])
        )
    with optional_import('h5py').File(path, 'w') as file:
        file.create_dataset('argoverse_forecasting', data=np.concatenate(rows), compression='gzip')


def _write_argoverse2(forecasts: Sequence[Forecast], path: Path) -> None:
    rows = [
        dict(
            scenario_id=forecast.scene_id,
            track_id=forecast.agent_id,
            probability=probability,
            predicted_trajectory_x=points[:, 0],
            predicted_trajectory_y=points[:, 1],
        )
        for forecast in forecasts
        for points, probability in zip(forecast.trajectories, forecast.probabilities, strict=True)
    ]
    table = optional_import('pyarrow').Table.from_pylist(rows)
    optional_import('pyarrow.parquet').write_table(table, path)


def _write_nuscenes(forecasts: Sequence[Forecast], path: Path) -> None:
    records = [
        dict(
            instance=forecast.agent_id,
            sample=forecast.scene_id,
            prediction=forecast.trajectories[:NUSCENES_MODES].tolist(),
            probabilities=forecast.probabilities[:NUSCENES_MODES].tolist(),
        )
        for forecast in forecasts
    ]
    path.write_bytes(msgspec.json.encode(records))


def _write_own(forecasts: Sequence[Forecast], path: Path) -> None:
    records = [
        dict(
            scene=forecast.scene_id,
            agent=forecast.agent_id,
            step_s=forecast.step_s,
            probabilities=forecast.probabilities.tolist(),
            trajectories=forecast.trajectories.round(4).tolist(),
        )
        for forecast in forecasts
    ]
    path.write_bytes(msgspec.json.encode(records))


WRITERS: dict[str, tuple[str, Callable[[Sequence[Forecast], Path], None]]] = {
    'argoverse1': ('.h5', _write_argoverse1),
    'argoverse2': ('.parquet', _write_argoverse2),
    'nuscenes': ('.json', _write_nuscenes),
    'nuscenes_laformer': ('.json', _write_nuscenes),
}


def write_forecasts(
    forecasts: Sequence[Forecast], prefix: str | Path, protocol: str | None = None
) -> Path:
    """Write ``prefix`` with the format's suffix: the protocol's if it has a server, else ours."""
    suffix, write = WRITERS.get(protocol or '', ('.json', _write_own))
    path = Path(f'{prefix}{suffix}')
    with replacing(path) as partial:
        write(forecasts, partial)
    return path
