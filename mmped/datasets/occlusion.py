"""PedHunter's augmentation (Chi et al., 2020)."""

from typing import Any

import numpy as np
from mmcv.transforms import BaseTransform
from mmdet.registry import TRANSFORMS
from mmdet.structures.bbox import autocast_box_type

from mmped.ops.body_parts import Fractions, sub_boxes

IMAGENET_MEAN_BGR = (104, 116, 124)
# The left and right torso, and the left and right leg.
BELOW_THE_HEAD: Fractions = (
    (0, 0.2, 0.5, 0.6),
    (0.5, 0.2, 1, 0.6),
    (0, 0.6, 0.5, 1),
    (0.5, 0.6, 1, 1),
)


@TRANSFORMS.register_module()
class SimulatedOcclusion(BaseTransform):
    """With probability ``prob`` for each person, paints over half of the torso or a leg.

    The labels stay as they are, visible boxes too.
    """

    def __init__(self, prob: float = 0.5, fill: tuple[int, int, int] = IMAGENET_MEAN_BGR) -> None:
        self.prob = prob
        self.fill = fill

    @autocast_box_type()
    def transform(self, results: dict[str, Any]) -> dict[str, Any]:
        boxes = results['gt_bboxes'].convert_to('hbox').tensor
        chosen = (np.random.rand(len(boxes)) < self.prob) & ~results['gt_ignore_flags']
        parts = sub_boxes(boxes, BELOW_THE_HEAD).numpy()
        hidden = parts[chosen, np.random.randint(len(BELOW_THE_HEAD), size=chosen.sum())]
        # A cache, or another frame of a clip, may hold the same array.
        results['img'] = image = results['img'].copy()
        for left, top, right, bottom in hidden.round().clip(0).astype(int):
            image[top:bottom, left:right] = self.fill
        return results
