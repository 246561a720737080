"""CSP's augmentation (Liu et al., 2019). Sizes are ``(width, height)``, as in MMDetection."""

from functools import reduce
from typing import Any

import cv2
import numpy as np
from mmcv.transforms import BaseTransform
from mmdet.registry import TRANSFORMS
from mmdet.structures.bbox import BaseBoxes, autocast_box_type
from numpy.typing import NDArray


@TRANSFORMS.register_module()
class RandomValueGain(BaseTransform):
    """With probability ``prob``, multiply the HSV value by a factor from ``gain``, saturating."""

    def __init__(self, gain: tuple[float, float] = (0.5, 2.0), prob: float = 0.5) -> None:
        self.gain = gain
        self.prob = prob

    def transform(self, results: dict[str, Any]) -> dict[str, Any]:
        if np.random.rand() < self.prob:
            results['img'] = _with_value_gain(results['img'], np.random.uniform(*self.gain))
        return results


def _with_value_gain(image: NDArray, gain: float) -> NDArray:
    """The value is a pixel's largest channel, so this needs no trip through HSV."""
    if gain <= 1 or image.dtype != np.uint8:
        return cv2.addWeighted(image, gain, image, 0, 0)
    value = reduce(cv2.max, cv2.split(image))
    # The share of the gain, in 255ths, that a pixel of each value has room for.
    room = np.minimum(255, 255**2 / (gain * np.arange(256).clip(1))).round().astype(np.uint8)
    return cv2.multiply(image, cv2.merge([cv2.LUT(value, room)] * 3), scale=gain / 255)


@TRANSFORMS.register_module()
class RandomCropOrPaste(BaseTransform):
    """Rescale at random, then crop around a random person, or paste on a plain canvas.

    Each axis is cropped if the rescaled image is longer than ``size`` and pasted otherwise. People
    who lose too much become ignore regions; the authors leave them as background.

    Args:
        size: of the output.
        ratio_range: of the rescaling factor.
        base_size: if given, the factor applies after fitting the image inside this size, for
            datasets whose images differ in size.
        min_width: in output pixels, for a person to be kept.
        min_area: the share of a person's box that must remain inside the output.
        clip: whether to clip boxes to the output.
    """

    def __init__(
        self,
        size: tuple[int, int],
        ratio_range: tuple[float, float] = (0.4, 1.5),
        base_size: tuple[int, int] | None = None,
        min_width: float = 16,
        min_area: float = 0.5,
        clip: bool = True,
    ) -> None:
        self.size = np.array(size)
        self.ratio_range = ratio_range
        self.base_size = base_size
        self.min_width = min_width
        self.min_area = min_area
        self.clip = clip

    @autocast_box_type()
    def transform(self, results: dict[str, Any]) -> dict[str, Any]:
        image, boxes = results['img'], results['gt_bboxes']
        image_size = np.array(image.shape[1::-1])
        ratio = np.random.uniform(*self.ratio_range)
        if self.base_size is not None:
            ratio *= min(np.sort(self.base_size) / np.sort(image_size))

        boxes.rescale_((ratio, ratio))
        centres = boxes.centers.numpy()[~results['gt_ignore_flags']]
        shift = self._shift(np.round(image_size * ratio), centres)
        # A crop starts at a whole pixel of the source, so that only what it keeps is rescaled.
        first = np.floor(-shift.clip(max=0) / ratio).astype(int)
        margin = shift.clip(min=0).astype(int)
        shift = margin - first * ratio
        boxes.translate_(shift.tolist())

        results['img'] = self._picture(image, ratio, first, margin)
        results['img_shape'] = results['img'].shape[:2]
        moved = np.array([[ratio, 0, shift[0]], [0, ratio, shift[1]], [0, 0, 1]], np.float32)
        results['homography_matrix'] = moved @ results.get(
            'homography_matrix', np.eye(3, dtype='f')
        )
        self._keep_inside(results, boxes)
        return results

    def _picture(self, image: NDArray, ratio: float, first: NDArray, margin: NDArray) -> NDArray:
        (x, y), (left, top) = first, margin
        width, height = np.ceil(self.size / ratio).astype(int) + 1
        part = cv2.resize(image[y : y + height, x : x + width], None, fx=ratio, fy=ratio)
        part = part[: self.size[1] - top, : self.size[0] - left]
        right, bottom = self.size - margin - part.shape[1::-1]
        mean = cv2.mean(image[::16, ::16])
        return cv2.copyMakeBorder(part, top, bottom, left, right, cv2.BORDER_CONSTANT, value=mean)

    def _shift(self, image_size: NDArray, centres: NDArray) -> NDArray:
        """Where the rescaled image's corner goes in the output."""
        room = self.size - image_size
        shift = np.random.rand(2) * room
        if len(centres):
            centring = self.size / 2 - centres[np.random.randint(len(centres))]
            shift = np.where(room < 0, np.clip(centring, room, 0), shift)
        return np.round(shift)

    def _keep_inside(self, results: dict[str, Any], boxes: BaseBoxes) -> None:
        clipped = boxes.clone()
        clipped.clip_(results['img_shape'])
        lost = (clipped.widths < self.min_width) | (clipped.areas < self.min_area * boxes.areas)
        inside = (clipped.areas > 0).numpy()
        results['gt_bboxes'] = (clipped if self.clip else boxes)[inside]
        results['gt_bboxes_labels'] = results['gt_bboxes_labels'][inside]
        results['gt_ignore_flags'] = (results['gt_ignore_flags'] | lost.numpy())[inside]
