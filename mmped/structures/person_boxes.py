"""A box type that takes a person's three boxes through MMDetection's transforms together."""

from collections.abc import Callable
from typing import Any

import torch
from mmdet.structures.bbox import BaseBoxes, HorizontalBoxes, register_box, register_box_converter
from torch import Tensor

KEYPOINTS = 17
# COCO's order is the nose, and then each left point before its right one.
MIRRORED = [0, *(point for left in range(1, KEYPOINTS, 2) for point in (left + 1, left))]


def _on_every_part(name: str) -> Callable[..., None]:
    def method(self: 'PersonBoxes', *args: Any, **kwargs: Any) -> None:
        parts = HorizontalBoxes(self.tensor.reshape(-1, 4))
        getattr(parts, name)(*args, **kwargs)
        self.tensor = parts.tensor.reshape(self.tensor.shape)

    return method


def _on_full_box(name: str) -> Callable[..., Tensor]:
    def method(self: 'PersonBoxes', *args: Any, **kwargs: Any) -> Tensor:
        return getattr(HorizontalBoxes, name)(self.convert_to('hbox'), *args, **kwargs)

    return method


@register_box('person')
class PersonBoxes(BaseBoxes):
    """(N, 12): the full, visible and head box as ``x1, y1, x2, y2``; NaN for an absent part.

    A move applies to all three. A measurement is the full box's.
    """

    box_dim = 12
    tensor: Tensor

    @property
    def full(self) -> Tensor:
        return self.tensor[..., 0:4]

    @property
    def visible(self) -> Tensor:
        return self.tensor[..., 4:8]

    @property
    def head(self) -> Tensor:
        return self.tensor[..., 8:12]

    flip_ = _on_every_part('flip_')
    translate_ = _on_every_part('translate_')
    clip_ = _on_every_part('clip_')
    rotate_ = _on_every_part('rotate_')
    project_ = _on_every_part('project_')
    rescale_ = _on_every_part('rescale_')
    resize_ = _on_every_part('resize_')

    centers = property(lambda self: self.convert_to('hbox').centers)
    areas = property(lambda self: self.convert_to('hbox').areas)
    widths = property(lambda self: self.convert_to('hbox').widths)
    heights = property(lambda self: self.convert_to('hbox').heights)
    is_inside = _on_full_box('is_inside')
    find_inside_points = _on_full_box('find_inside_points')
    overlaps = staticmethod(HorizontalBoxes.overlaps)

    @staticmethod
    def from_instance_masks(masks: Any) -> 'PersonBoxes':
        raise NotImplementedError('A mask does not tell the full, visible and head boxes apart.')


@register_box('posed_person')
class PosedBoxes(PersonBoxes):
    """``PersonBoxes`` and then each key point, as a box of no size; NaN where it is not seen."""

    box_dim = 12 + 4 * KEYPOINTS

    @property
    def keypoints(self) -> Tensor:
        """(N, 17, 2)"""
        return self._points[..., :2]

    @property
    def _points(self) -> Tensor:
        return self.tensor[..., 12:].unflatten(-1, (KEYPOINTS, 4))

    def flip_(self, img_shape: tuple[int, int], direction: str = 'horizontal') -> None:
        super().flip_(img_shape, direction)
        if direction != 'diagonal':  # two mirrors make a turn
            self._points[:] = self._points[..., MIRRORED, :]

    def clip_(self, img_shape: tuple[int, int]) -> None:
        """A point outside the image is lost, and not moved to its border."""
        before = self.keypoints.clone()
        super().clip_(img_shape)
        self._points[(self.keypoints != before).any(-1)] = torch.nan


@register_box_converter(PosedBoxes, HorizontalBoxes)
@register_box_converter(PersonBoxes, HorizontalBoxes)
def _full_boxes(boxes: Tensor) -> Tensor:
    return boxes[..., :4]
