"""Boxes that carry full, visible and head parts."""

from mmped.structures.person_boxes import PersonBoxes, PosedBoxes

__all__ = ['PersonBoxes', 'PosedBoxes']
