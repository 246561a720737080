"""A second opinion on the best detections, from the image itself."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from mmcv.ops import roi_align
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmdet.structures.bbox import bbox2roi, bbox_overlaps
from mmdet.utils import ConfigType, InstanceList
from mmengine.model import BaseModule
from mmengine.structures import InstanceData
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from mmped.models.utils import masked_mean
from mmped.ops.body_parts import sides
from mmped.ops.crowding import covered


@MODELS.register_module()
class CropClassifier(BaseModule):
    """A CNN on image crops, whose logit is added to the detector's.

    ``images`` is the detector's input. ``found`` holds each image's detections, best first, with
    ``bboxes`` in that input's pixels and ``scores`` as probabilities.

    Args:
        backbone: any; the dense layers read its last map, of ``channels``, pooled to ``grid``².
        dense_channels: the width of each hidden dense layer.
        crop_size: height and width.
        padding: the context on each side of a box, as a share of its size.
        top: how many of an image's detections are judged. The others keep their scores.
        pos_iou_thr: the IoU with somebody that makes a detection a positive.
        ignore_share: a negative with more of its area in one ignore region has no loss.
        residual: whether the loss is on the summed logits, and not on the CNN's alone.
        height_unit: if given, a crop's loss is weighted by 1 + its box's height over this.
    """

    def __init__(
        self,
        backbone: ConfigType,
        channels: int,
        grid: int = 3,
        dense_channels: Sequence[int] = (256,),
        crop_size: tuple[int, int] = (112, 112),
        padding: float = 0.0,
        top: int = 20,
        pos_iou_thr: float = 0.5,
        ignore_share: float = 0.5,
        residual: bool = True,
        height_unit: float | None = None,
    ) -> None:
        # At first it has no opinion, and the detector's scores stand.
        super().__init__(dict(type='Normal', std=0.001, override=dict(name='output')))
        self.crop_size, self.padding, self.top = tuple(crop_size), padding, top
        self.pos_iou_thr, self.ignore_share = pos_iou_thr, ignore_share
        self.residual, self.height_unit = residual, height_unit
        self.backbone = MODELS.build(backbone)
        self.hidden = nn.Sequential(nn.AdaptiveAvgPool2d(grid), nn.Flatten())
        widths = [channels * grid**2, *dense_channels]
        for before, after in pairwise(widths):
            self.hidden.extend([nn.Linear(before, after), nn.ReLU()])
        self.output = nn.Linear(widths[-1], 1)

    def forward(self, crops: Tensor) -> Tensor:
        """A logit for each crop."""
        return self.output(self.hidden(self.backbone(crops)[-1]))[:, 0].float()

    def crops(self, images: Tensor, found: InstanceList) -> Tensor:
        """(detections, 3, height, width), image by image."""
        rois = bbox2roi([own.bboxes for own in found])
        outwards = self.padding * rois.new_tensor([-1, -1, 1, 1])
        rois[:, 1:] += outwards * sides(rois[:, 1:])
        return crop(images, rois, self.crop_size)

    def loss(self, images: Tensor, found: InstanceList, samples: SampleList) -> dict[str, Tensor]:
        best = [own[: self.top].detach() for own in found]
        logits = self(self.crops(images, best))
        if self.residual:
            logits = logits + _logits(torch.cat([own.scores for own in best]))
        regions = [sample.get('ignored_instances') for sample in samples]
        people = [sample.gt_instances for sample in samples]
        positive, counted = torch.cat(list(map(self._targets, best, people, regions)), 1)
        losses = binary_cross_entropy_with_logits(logits, positive.float(), reduction='none')
        if self.height_unit:
            heights = sides(torch.cat([own.bboxes for own in best]))[:, 1]
            losses = losses * (1 + heights / self.height_unit)
        return dict(loss_crops=masked_mean(losses, counted))

    def _targets(
        self, found: InstanceData, people: InstanceData, regions: InstanceData | None
    ) -> Tensor:
        """(2, detections) whether each is a person, and whether it has a loss."""
        positive = (bbox_overlaps(found.bboxes, people.bboxes) >= self.pos_iou_thr).any(1)
        ignored = regions.bboxes if regions else found.bboxes[:0]
        return torch.stack(
            [positive, positive | ~covered(found.bboxes, ignored, self.ignore_share)]
        )

    def rescore(self, images: Tensor, found: InstanceList) -> InstanceList:
        """The same detections with their new scores, best first."""
        best = [own[: self.top] for own in found]
        opinions = self(self.crops(images, best)).split([len(own) for own in best])
        results = []
        for own, opinion in zip(found, opinions, strict=True):
            judged = (_logits(own.scores[: self.top]) + opinion).sigmoid()
            scores, order = torch.cat([judged, own.scores[self.top :]]).sort(
                descending=True, stable=True
            )
            results.append(own[order])
            results[-1].scores = scores
        return results


def crop(images: Tensor, rois: Tensor, size: tuple[int, ...]) -> Tensor:
    """(R, 5) RoIs of the images, resized. An RoI without an area gives zeros."""
    if not len(rois):
        return images.new_zeros(0, images.shape[1], *size)
    return roi_align(images.float().contiguous(), rois.float(), size)


def _logits(scores: Tensor) -> Tensor:
    return scores.float().logit(eps=1e-6)
