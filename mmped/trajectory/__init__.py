"""Forecasting where people and vehicles go. What is imported here needs no torch."""

from mmped.trajectory.readers import read_scene
from mmped.trajectory.road import RoadMap
from mmped.trajectory.scene import Forecast, Kind, Scene

__all__ = ['Forecast', 'Kind', 'RoadMap', 'Scene', 'read_scene']
