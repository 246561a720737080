"""Boxes that carry full, visible and head parts."""

from mmped.structures.person_boxes import PersonBoxes

__all__ = ['PersonBoxes']
