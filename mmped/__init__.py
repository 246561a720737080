"""Pedestrian detection in crowds, as an MMDetection plugin."""

from mmped import registry

__version__ = '0.2.0'

registry.announce()
