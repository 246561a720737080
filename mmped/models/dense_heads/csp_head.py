"""CSP's head (Liu et al., 2019): a person is a centre and a scale.

Legend: B images, C classes, H × W cells. The three maps are ``centre`` (B, C, H, W) as logits,
``scale`` (B, 1 or 2, H, W) as log height and log width in cells, and ``offset`` (B, 2, H, W) as y
and x in cells.
"""

import math
from collections.abc import Sequence
from typing import Any

import torch
from mmdet.models.dense_heads.base_dense_head import BaseDenseHead
from mmdet.models.utils import unpack_gt_instances
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmdet.utils import ConfigType, InstanceList, OptConfigType, OptInstanceList
from mmengine import ConfigDict
from mmengine.structures import InstanceData
from torch import Tensor, nn

from mmped.models.dense_heads.csp_layers import CSPLayers
from mmped.models.parts.base import Host, Parts
from mmped.models.task_modules.cells import BatchBoxes
from mmped.models.task_modules.csp_targets import CSPTargets, csp_targets
from mmped.ops.sizes import top_k

CENTRE_LOSS = dict(type='CentreFocalLoss', loss_weight=0.01)
SCALE_LOSS = dict(type='SmoothL1Loss', loss_weight=1.0)
OFFSET_LOSS = dict(type='SmoothL1Loss', loss_weight=0.1)
TRAIN_CFG = dict(large_first=True, offset_radius=0)
TEST_CFG = dict(
    nms_pre=1000,
    score_thr=0.1,
    nms=dict(type='nms', iou_threshold=0.5),
    max_per_img=100,
    clip_to_last_pixel=False,
)
MAX_LOG_SIZE = math.log(1e4)  # keeps an untrained model's boxes finite


@MODELS.register_module()
class CSPHead(BaseDenseHead):
    """Targets, losses and decoding around :class:`CSPLayers`.

    Args:
        aspect_ratio: every box's width over its height, or ``None`` to predict the width too.
        stride: of the neck's output.
        train_cfg: ``large_first`` lets small people keep their scale targets where they overlap
            large ones. Without it the later annotation wins, as in the authors' code.
            ``offset_radius`` teaches the offset that many cells around a centre; theirs is 0.
        test_cfg: MMDetection's usual keys, and Pedestron's ``clip_to_last_pixel``.
        options: those of the layers, and the parts (see ``mmped.models.parts``).
    """

    def __init__(
        self,
        num_classes: int = 1,
        aspect_ratio: float | None = 0.41,
        stride: int = 4,
        loss_centre: ConfigType = CENTRE_LOSS,
        loss_scale: ConfigType = SCALE_LOSS,
        loss_offset: ConfigType = OFFSET_LOSS,
        train_cfg: OptConfigType = None,
        test_cfg: OptConfigType = None,
        init_cfg: OptConfigType = None,
        **options: Any,
    ) -> None:
        super().__init__(init_cfg)
        self.num_classes = num_classes
        self.aspect_ratio = aspect_ratio
        self.stride = stride
        outputs = dict(centre=num_classes, scale=1 if aspect_ratio else 2, offset=2)
        parts = Parts.take_options(options)
        self.layers = CSPLayers(outputs, **options)
        self.parts = Parts(Host(self.layers.feat_channels, sum(outputs.values())), **parts)
        self.loss_centre = MODELS.build(loss_centre)
        self.loss_scale = MODELS.build(loss_scale)
        self.loss_offset = MODELS.build(loss_offset)
        self.train_cfg = ConfigDict({**TRAIN_CFG, **(train_cfg or {})})
        self.test_cfg = ConfigDict({**TEST_CFG, **(test_cfg or {})})

    def forward(self, x: Sequence[Tensor]) -> tuple[Tensor, ...]:
        """The three maps, then any branch's (B, H · W, channels)."""
        hidden = self.layers.hidden(self.parts.modulate(x[0]))
        maps = self.layers.predict(hidden)
        return *maps, *self.parts.run_branches(hidden[0], maps).values()

    def loss(self, x: Sequence[Tensor], batch_data_samples: SampleList) -> dict[str, Tensor]:
        people, regions, _ = unpack_gt_instances(batch_data_samples)
        return self.loss_by_feat(self(x), people, regions)

    def predict(
        self, x: Sequence[Tensor], batch_data_samples: SampleList, rescale: bool = False
    ) -> InstanceList:
        return self.predict_by_feat(self(x), [s.metainfo for s in batch_data_samples], rescale)

    def get_targets(
        self, centre: Tensor, people: InstanceList, ignored: OptInstanceList = None
    ) -> CSPTargets:
        """Targets of the same size as ``centre``."""
        batch = BatchBoxes.of(people, ignored, self.stride)
        if self.train_cfg.large_first:
            heights = batch.boxes[:, 3] - batch.boxes[:, 1]
            batch = batch.take(heights.argsort(descending=True, stable=True))
        return csp_targets(batch, centre.shape, self.train_cfg.offset_radius)

    def loss_by_feat(
        self, outputs: Sequence[Tensor], people: InstanceList, ignored: OptInstanceList = None
    ) -> dict[str, Tensor]:
        centre, scale, offset = outputs[:3]
        target = self.get_targets(centre, people, ignored)
        log_size = target.scale[:, : scale.shape[1]]
        # The authors' relative error, which without a floor explodes for a side of one cell.
        scale_error = (scale - log_size) / log_size.clamp(min=0.5)
        losses = dict(
            loss_centre=self.loss_centre(centre, target.positive, target.gaussian, target.valid),
            loss_scale=_masked_mean(self.loss_scale, scale_error, target.scale_mask),
            loss_offset=_masked_mean(self.loss_offset, offset - target.offset, target.offset_mask),
        )
        if not self.parts.learn:
            return losses
        positives = []
        for image, mask in enumerate(target.scale_mask):
            cells = mask.flatten().nonzero()[:, 0]
            own = self._candidates(outputs, image, cells)
            own.priors, own.person = own.bboxes.detach(), target.person[image].flatten()[cells]
            positives.append(own)
        return losses | self.parts.loss(positives, people)

    def decode(self, scale: Tensor, offset: Tensor, cells: Tensor) -> Tensor:
        """The boxes (B, K, 4), in input pixels, of cells (B, K) that are numbered row by row."""
        columns = scale.shape[-1]
        scale = scale.flatten(2).gather(2, cells[:, None].expand(-1, scale.shape[1], -1))
        offset = offset.flatten(2).gather(2, cells[:, None].expand(-1, 2, -1))
        sides = scale.clamp(max=MAX_LOG_SIZE).exp()
        height = sides[:, 0]
        width = self.aspect_ratio * height if self.aspect_ratio else sides[:, 1]
        x = cells % columns + 0.5 + offset[:, 1]
        y = cells // columns + 0.5 + offset[:, 0]
        corners = [x - width / 2, y - height / 2, x + width / 2, y + height / 2]
        return self.stride * torch.stack(corners, dim=-1)

    def _candidates(self, outputs: Sequence[Tensor], image: int, cells: Tensor) -> InstanceData:
        """The boxes and the branches' raw fields at one image's cells."""
        _, scale, offset, *fields = (output[image] for output in outputs)
        found = InstanceData(bboxes=self.decode(scale[None], offset[None], cells[None])[0])
        for branch, values in zip(self.parts.branches.values(), fields, strict=True):
            found[branch.field] = values[cells]
        return found

    def _best_cells(self, centre: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The cells, scores and labels, all (B, K), of the highest centres."""
        area = centre.shape[2] * centre.shape[3]
        logits, best = top_k(centre.flatten(1), self.test_cfg.nms_pre)
        return best % area, logits.sigmoid(), best // area

    def candidates(self, x: Sequence[Tensor]) -> tuple[Tensor, Tensor, Tensor]:
        """Boxes, scores and labels before suppression, from tensors alone, for export."""
        centre, scale, offset = self(x)[:3]
        cells, scores, labels = self._best_cells(centre)
        return self.decode(scale, offset, cells), scores, labels

    def predict_by_feat(
        self, outputs: Sequence[Tensor], metas: list[dict], rescale: bool = False
    ) -> InstanceList:
        cfg = self.test_cfg
        cells, scores, labels = self._best_cells(outputs[0])
        results = []
        for image, meta in enumerate(metas):
            found = self._candidates(outputs, image, cells[image])
            found.scores, found.labels = scores[image], labels[image]
            found = found[found.scores > cfg.score_thr]
            if cfg.clip_to_last_pixel:
                height, width = meta['img_shape'][:2]
                last = found.bboxes.new_tensor([width - 1, height - 1] * 2)
                found.bboxes = found.bboxes.clamp(min=0).minimum(last)
            self.parts.decode(found, meta['scale_factor'] if rescale else None)
            results.append(self.parts.suppress(found, cfg))
        return results


def _masked_mean(loss: nn.Module, error: Tensor, mask: Tensor) -> Tensor:
    """The loss of ``error``, summed over channels and averaged over the cells in ``mask``."""
    return loss(error * mask, torch.zeros_like(error), avg_factor=mask.sum().clamp(min=1))
