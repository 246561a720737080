"""Detectors."""

from mmped.models.detectors.detr import SubsetDETRHead

__all__ = ['SubsetDETRHead']
