"""Detectors for occluded people that change control flow, and so are not parts."""

from mmped.models.occlusion.crop_classifier import CropClassifier

__all__ = ['CropClassifier']
