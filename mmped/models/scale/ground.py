"""Proposals from a bird's-eye view of the features, for the W3Net-style model.

The camera is level. A place on the ground is (X, Z): metres to its right, and ahead of it.
Legend: B images, N people in the batch, and a grid of ``rows`` along Z by ``columns`` along X.
"""

from itertools import pairwise
from typing import Any, NamedTuple

import torch
from mmcv.cnn import ConvModule
from mmdet.models.utils import get_local_maximum, unpack_gt_instances
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmdet.utils import InstanceList
from mmengine.model import BaseModule, bias_init_with_prob, normal_init
from mmengine.structures import InstanceData
from torch import Tensor, nn
from torch.nn.functional import max_pool2d, pad

from mmped.errors import InputError
from mmped.models.losses.centre_loss import CentreFocalLoss
from mmped.models.task_modules.cells import BatchBoxes, valid_cells
from mmped.ops.body_parts import is_labelled

ADULT_M = 1.7
ASPECT_RATIO = 0.41
DEPTH_SAMPLES = 9  # along each side of a visible box, for its median depth


class Cameras(NamedTuple):
    """Columns that broadcast against the pixels or places given."""

    focal_px: Tensor
    centre_px: Tensor  # the principal point's column
    horizon_px: Tensor
    height_m: Tensor

    def right_m(self, column_px: Tensor, ahead_m: Tensor) -> Tensor:
        return (column_px - self.centre_px) * ahead_m / self.focal_px

    def up_m(self, row_px: Tensor, ahead_m: Tensor) -> Tensor:
        return self.height_m - (row_px - self.horizon_px) * ahead_m / self.focal_px

    def standing_boxes(self, right_m: Tensor, ahead_m: Tensor, tall_m: Tensor) -> Tensor:
        """The boxes of people so tall, with their feet at those places."""
        px_per_m = self.focal_px / ahead_m
        middle = self.centre_px + right_m * px_per_m
        feet = self.horizon_px + self.height_m * px_per_m
        height = tall_m * px_per_m
        half_width = ASPECT_RATIO * height / 2
        return torch.stack([middle - half_width, feet - height, middle + half_width, feet], -1)


class View(NamedTuple):
    """A batch, seen from above."""

    maps: Tensor  # (B, 4, rows, columns): a centre's logit, its offset in X and Z, and ln(H / 1.7)
    cells: Tensor  # (B, H, W) the cell in which each feature lies
    depth_m: Tensor  # (B, height, width) of the input's pixels; 0 where unknown
    cameras: Tensor  # (B, 4) the columns of Cameras


@MODELS.register_module()
class GroundProposer(BaseModule):
    """Averages a feature map into a grid on the ground, and finds people there.

    Args:
        in_channels, stride: of that map.
        right_m, ahead_m: the grid's extent. People outside it are left to the RPN.
        cell_m: the side of its cells.
        proposals: how many peaks of an image become boxes.
    """

    def __init__(
        self,
        in_channels: int,
        stride: int = 4,
        feat_channels: int = 64,
        right_m: tuple[float, float] = (-20, 20),
        ahead_m: tuple[float, float] = (2, 66),
        cell_m: float = 0.25,
        proposals: int = 100,
    ) -> None:
        super().__init__()
        self.stride, self.cell_m, self.proposals = stride, cell_m, proposals
        self.origin_m = right_m[0], ahead_m[0]
        self.columns = round((right_m[1] - right_m[0]) / cell_m)
        self.rows = round((ahead_m[1] - ahead_m[0]) / cell_m)
        # Beside its features, a cell has the mean height and the area of what stands on it.
        widths = pairwise([in_channels + 2, feat_channels, feat_channels])
        hidden = (ConvModule(*pair, 3, padding=1, norm_cfg=dict(type='BN')) for pair in widths)
        self.layers: Any = nn.Sequential(*hidden, nn.Conv2d(feat_channels, 4, 1))
        self.loss_centre = CentreFocalLoss(loss_weight=0.25)

    def init_weights(self) -> None:
        *hidden, output = self.layers
        for layer in hidden:
            layer.init_weights()
        normal_init(output, std=0.001)
        nn.init.constant_(output.bias[:1], bias_init_with_prob(0.01))

    def forward(self, features: Tensor, samples: SampleList) -> View:
        height, width = features.shape[2:]
        depth_m, cameras = _depth_and_cameras(samples, height * self.stride, width * self.stride)
        each = Cameras(*cameras.T[:, :, None, None])
        middle = self.stride // 2
        ahead_m = depth_m[:, middle :: self.stride, middle :: self.stride]
        row_px = torch.arange(height).to(ahead_m)[:, None] * self.stride + middle + 0.5
        column_px = torch.arange(width).to(ahead_m) * self.stride + middle + 0.5
        cells, _ = self._cells(each.right_m(column_px, ahead_m), ahead_m)

        up_m = each.up_m(row_px, ahead_m)
        area_m2 = (self.stride * ahead_m / each.focal_px) ** 2
        weighted = torch.cat([features.float(), up_m[:, None]], 1) * area_m2[:, None]
        sums, areas = self._sums(weighted, cells), self._sums(area_m2[:, None], cells)
        grid = torch.cat([sums / areas.clamp(min=1e-6), areas.sqrt()], 1)
        return View(self.layers(grid).float(), cells, depth_m, cameras)

    def _cells(self, right_m: Tensor, ahead_m: Tensor) -> tuple[Tensor, Tensor]:
        """Each place's cell, or ``rows · columns`` off the grid, and its offset from the middle."""
        places = torch.stack([right_m, ahead_m], -1)
        position = (places - places.new_tensor(self.origin_m)) / self.cell_m
        on_grid = (position >= 0) & (position < places.new_tensor([self.columns, self.rows]))
        column, row = position.long().unbind(-1)
        known = on_grid.all(-1) & (ahead_m > 0)
        cells = torch.where(known, row * self.columns + column, self.rows * self.columns)
        return cells, position.frac() - 0.5

    def _sums(self, values: Tensor, cells: Tensor) -> Tensor:
        """(B, C, H, W) values, added up in each cell: (B, C, rows, columns)."""
        images, channels = values.shape[:2]
        slots = self.rows * self.columns + 1
        index = cells + slots * torch.arange(images, device=cells.device)[:, None, None]
        sums = values.new_zeros(images * slots, channels)
        sums = sums.index_add(0, index.flatten(), values.permute(0, 2, 3, 1).flatten(0, 2))
        grid = sums.view(images, slots, channels)[:, :-1].unflatten(1, (self.rows, self.columns))
        return grid.permute(0, 3, 1, 2)

    def loss(self, view: View, samples: SampleList) -> dict[str, Tensor]:
        people, regions, _ = unpack_gt_instances(samples)
        boxes, _, images, _ = BatchBoxes.of(people, None, stride=1)
        seen = torch.cat([own.get('visible_bboxes', own.bboxes) for own in people])
        ahead_m = median_depth(view.depth_m, images, seen.where(is_labelled(seen)[:, None], boxes))
        each = Cameras(*view.cameras[images].T)
        cells, offsets = self._cells(each.right_m(boxes[:, ::2].mean(1), ahead_m), ahead_m)
        tall_m = (boxes[:, 3] - boxes[:, 1]) * ahead_m / each.focal_px
        wanted = torch.cat([offsets, (tall_m / ADULT_M).log()[:, None]], 1)

        on_grid = cells < self.rows * self.columns
        images, cells, wanted = images[on_grid], cells[on_grid], wanted[on_grid]
        errors = (view.maps.flatten(2)[images, 1:, cells] - wanted).abs()
        centres = view.maps.new_zeros(len(samples), 1, self.rows, self.columns)
        centres.flatten(1)[images, cells] = 1
        near = max_pool2d(centres, 3, 1, 1) / 2
        plane = len(samples), view.cells.shape[1], view.cells.shape[2]
        valid = valid_cells(BatchBoxes.of(people, regions, self.stride), plane)
        # A cell is ignored where most of what lies on it is.
        ignored = self._sums(torch.where(valid, -1.0, 1.0), view.cells) > 0
        return dict(
            loss_ground_centre=self.loss_centre(view.maps[:, :1], centres > 0, near, ~ignored),
            loss_ground_box=errors.sum() / max(errors.numel(), 1),
        )

    @torch.no_grad()
    def propose(self, view: View) -> InstanceList:
        """The highest peaks, as boxes in the front view."""
        peaks = get_local_maximum(view.maps[:, :1].sigmoid()).flatten(1)
        scores, cells = peaks.topk(min(self.proposals, peaks.shape[1]))
        chosen = view.maps.flatten(2)[:, 1:].gather(2, cells[:, None].expand(-1, 3, -1))
        across, along = chosen[:, :2].clamp(-0.5, 0.5).unbind(1)
        right_m = self.origin_m[0] + (cells % self.columns + 0.5 + across) * self.cell_m
        ahead_m = self.origin_m[1] + (cells // self.columns + 0.5 + along) * self.cell_m
        tall_m = ADULT_M * chosen[:, 2].clamp(-1, 1).exp()
        boxes = Cameras(*view.cameras.T[:, :, None]).standing_boxes(right_m, ahead_m, tall_m)
        return [
            InstanceData(bboxes=own, scores=score, labels=torch.zeros_like(cells[0]))
            for own, score in zip(boxes, scores, strict=True)
        ]


def median_depth(depth_m: Tensor, images: Tensor, boxes: Tensor) -> Tensor:
    """(N,) the median of the known depths on a lattice inside each box, or 0 if none is known."""
    height, width = depth_m.shape[1:]
    steps = (torch.arange(DEPTH_SAMPLES).to(boxes) + 0.5) / DEPTH_SAMPLES
    x, y = boxes[:, :2, None].lerp(boxes[:, 2:, None], steps).long().unbind(1)
    x, y = x.clamp(0, width - 1)[:, None], y.clamp(0, height - 1)[:, :, None]
    found = depth_m[images[:, None, None], y, x].flatten(1)
    return found.where(found > 0, torch.nan).nanmedian(1).values.nan_to_num()


def _depth_and_cameras(samples: SampleList, height: int, width: int) -> tuple[Tensor, Tensor]:
    if not all('depth_m' in sample for sample in samples):
        raise InputError('this model reads depth maps, so its pipelines end in PackDepthInputs')
    maps = [sample.depth_m for sample in samples]
    padded = [pad(own, (0, width - own.shape[1], 0, height - own.shape[0])) for own in maps]
    return torch.stack(padded), torch.stack([sample.camera for sample in samples])
