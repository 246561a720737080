"""What passes between a query-based detector and its criterion.

B counts images, N queries, S stages and G the most people in an image of the batch. Boxes are
float32 corners in input pixels.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from mmdet.structures import SampleList
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from mmped.models.progressive.refiner import Selection
from mmped.ops.sizes import size_table


def image_sizes(samples: SampleList, like: Tensor) -> Tensor:
    """(B, 4) width, height, width and height of each image without its padding."""
    sizes = [sample.img_shape[1::-1] * 2 for sample in samples]
    return size_table(sizes, like, torch.float32)


@dataclass
class Predictions:
    logits: Tensor  # (S, B, N, classes)
    boxes: Tensor  # (S, B, N, 4)
    selection: Selection | None = None  # of the last stage, if it is progressive

    @classmethod
    def stack(
        cls, logits: Sequence[Tensor], boxes: Sequence[Tensor], selection: Selection | None = None
    ) -> 'Predictions':
        return cls(torch.stack(list(logits)), torch.stack(list(boxes)), selection)


@dataclass
class Targets:
    """A batch's ground truth, padded with empty boxes."""

    boxes: Tensor  # (B, G, 4)
    labels: Tensor  # (B, G)
    counts: list[int]  # the people in each image
    ignored: Tensor  # (B, regions, 4)
    sizes: Tensor  # (B, 4)

    @classmethod
    def from_samples(cls, samples: SampleList) -> 'Targets':
        boxes = [sample.gt_instances.bboxes.float() for sample in samples]
        labels = [sample.gt_instances.labels for sample in samples]
        regions = [sample.get('ignored_instances') for sample in samples]
        ignored = [region.bboxes.float() if region else boxes[0][:0] for region in regions]
        return cls(
            boxes=pad_sequence(boxes, batch_first=True),
            labels=pad_sequence(labels, batch_first=True),
            counts=[len(image_boxes) for image_boxes in boxes],
            ignored=pad_sequence(ignored, batch_first=True),
            sizes=image_sizes(samples, boxes[0]),
        )


class Matches(NamedTuple):
    """One entry for each query that is to predict a person."""

    stage: Tensor
    image: Tensor
    query: Tensor
    person: Tensor
