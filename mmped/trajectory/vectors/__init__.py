"""Scenes as the rows that a model reads, in the frame of one agent."""

from collections.abc import Mapping
from typing import Any

from mmped.trajectory.settings import build
from mmped.trajectory.vectors.argoverse import ArgoverseVectoriser
from mmped.trajectory.vectors.base import Sample, Vectoriser
from mmped.trajectory.vectors.batch import forecasts_of, model_inputs, model_labels
from mmped.trajectory.vectors.nuscenes import NuScenesVectoriser
from mmped.trajectory.vectors.pedestrians import PedestrianVectoriser

VECTORISERS: dict[str, type[Vectoriser]] = {
    'argoverse': ArgoverseVectoriser,
    'nuscenes': NuScenesVectoriser,
    'pedestrians': PedestrianVectoriser,
}


def build_vectoriser(settings: Mapping[str, Any]) -> Vectoriser:
    """From a config's ``dict(layout='nuscenes', ...)``."""
    return build(VECTORISERS, 'layout', settings)


__all__ = [
    'Sample',
    'Vectoriser',
    'build_vectoriser',
    'forecasts_of',
    'model_inputs',
    'model_labels',
]
