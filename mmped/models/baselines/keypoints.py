"""MMDetection's CenterNet and CornerNet heads, for ignore regions and boxes that leave the image.

The stock heads index their maps with each box's centre or corners, and so fail, or wrap round to
the other side, where those lie outside.
"""

from collections.abc import Sequence
from typing import Any

import torch
from mmdet.models.dense_heads import CenterNetHead, CornerHead
from mmdet.models.dense_heads.corner_head import BiCornerPool
from mmdet.models.utils import unpack_gt_instances
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmdet.utils import InstanceList
from mmengine.structures import InstanceData
from torch import Tensor, nn

from mmped.models.dense_heads.ped_heads import CERTAINLY_NOT
from mmped.models.task_modules.cells import BatchBoxes, valid_cells
from mmped.models.utils import full_precision


def _taught_cells(heat: Tensor, people: InstanceList, regions: InstanceList, meta: dict) -> Tensor:
    """False in ignore regions, but for people and the ring of cells where their corners fall."""
    batch = BatchBoxes.of(people, regions, meta['batch_input_shape'][0] / heat.shape[2])
    ring = batch.boxes.new_tensor([-1, -1, 1, 1]) * (batch.labels >= 0)[:, None]
    images, _, height, width = heat.shape
    return valid_cells(batch._replace(boxes=batch.boxes + ring), (images, height, width))


@MODELS.register_module()
class PedCenterNetHead(CenterNetHead):
    """A person whose centre is off the map is an ignore region."""

    def forward_single(self, x: Tensor) -> tuple[Tensor, ...]:
        heat = self.heatmap_head(x).float().sigmoid()
        return heat, self.wh_head(x).float(), self.offset_head(x).float()

    def loss(self, x: Sequence[Tensor], batch_data_samples: SampleList) -> dict[str, Tensor]:
        people, regions, metas = unpack_gt_instances(batch_data_samples)
        (heat,), *others = self(x)
        size = heat.new_tensor(metas[0]['batch_input_shape'][::-1])
        for image, own in enumerate(people):
            centres = (own.bboxes[:, :2] + own.bboxes[:, 2:]) / 2
            on_map = ((centres >= 0) & (centres < size - 0.01)).all(1)
            ignored = [own.bboxes[~on_map], *([regions[image].bboxes] if regions[image] else [])]
            people[image], regions[image] = own[on_map], InstanceData(bboxes=torch.cat(ignored))
        with full_precision(heat):
            heat = heat * _taught_cells(heat, people, regions, metas[0])
            return self.loss_by_feat([heat], *others, people, metas)

    def predict_by_feat(self, *maps: Any, batch_img_metas: list[dict], **options: Any) -> Any:
        # The stock head insists on the border that only RandomCenterCropPad records.
        metas = [{'border': (0, 0, 0, 0)} | meta for meta in batch_img_metas]
        results = super().predict_by_feat(*maps, batch_img_metas=metas, **options)
        # Nothing keeps the predicted sizes positive.
        return [found[(found.bboxes[:, 2:] > found.bboxes[:, :2]).all(1)] for found in results]


@MODELS.register_module()
class PedCornerHead(CornerHead):
    """A corner must lie on the map, so this head alone learns and predicts clipped boxes.

    Args:
        feat_channels: of the hidden layers, which the stock head fixes at 256.
    """

    def __init__(self, *args: Any, feat_channels: int = 256, **options: Any) -> None:
        self.feat_channels = feat_channels
        super().__init__(*args, **options)

    def _make_layers(self, out_channels: int, in_channels: int) -> nn.Sequential:
        return super()._make_layers(out_channels, in_channels, self.feat_channels)

    def _init_corner_kpt_layers(self) -> None:
        super()._init_corner_kpt_layers()
        widths = dict(feat_channels=self.feat_channels // 2, out_channels=self.in_channels)
        for level in range(self.num_feat_levels):
            self.tl_pool[level] = BiCornerPool(self.in_channels, ['top', 'left'], **widths)
            self.br_pool[level] = BiCornerPool(self.in_channels, ['bottom', 'right'], **widths)

    def forward_single(self, x: Tensor, lvl_ind: int) -> list[Tensor]:
        return [maps.float() for maps in super().forward_single(x, lvl_ind)]

    def loss(self, x: Sequence[Tensor], batch_data_samples: SampleList) -> dict[str, Any]:
        people, regions, metas = unpack_gt_instances(batch_data_samples)
        top_left, bottom_right, *others = self(x)
        people = [_clipped(own, meta['img_shape']) for own, meta in zip(people, metas, strict=True)]
        with full_precision(top_left[0]):
            taught = _taught_cells(top_left[0], people, regions, metas[0])
            heats = (
                [heat.masked_fill(~taught, CERTAINLY_NOT) for heat in stacks]
                for stacks in (top_left, bottom_right)
            )
            losses = self.loss_by_feat(*heats, *others, people, metas)
        # With nobody in the batch, the stock loss leaves the second embedding without a gradient.
        losses['pull_loss'] += [0 * embedding.sum() for embedding in others[1]]
        return losses


def _clipped(people: InstanceData, shape: tuple[int, int]) -> InstanceData:
    boxes = people.bboxes.clamp(min=0).minimum(people.bboxes.new_tensor(shape[::-1]).repeat(2))
    return InstanceData(bboxes=boxes, labels=people.labels)
