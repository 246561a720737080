"""A seeded generator of labelled street crowds, written as CrowdHuman files."""

from mmped.annotations.crowd.settings import VERSION, CrowdSettings
from mmped.annotations.crowd.writing import generate

__all__ = ['VERSION', 'CrowdSettings', 'generate']
