"""What ALFNet, AR-Ped and MS-CNN share: outputs in one row, decoding and suppression.

Legend: B images, N anchors over all levels. Boxes are corners in the input's pixels.
"""

from collections.abc import Sequence
from typing import Any

import torch
from mmcv.ops import batched_nms
from mmdet.registry import MODELS, TASK_UTILS
from mmdet.structures import SampleList
from mmdet.utils import ConfigType, InstanceList, OptConfigType
from mmengine.model import BaseModule
from mmengine.structures import InstanceData
from torch import Tensor

from mmped.models.parts.base import as_rows
from mmped.models.scale.anchors import Targets
from mmped.models.task_modules.assignment import RegionAwareAssigner
from mmped.models.utils import full_precision, scale_back

Candidates = tuple[Tensor, Tensor, Tensor]  # (B, N, 4) boxes, (B, N) scores and (B, N) labels


class FlatAnchorHead(BaseModule):
    """Serves as a one-stage head or as an RPN. A subclass's ``forward`` gives its ``maps``.

    Args:
        ignore_share: a negative with more of its area in one ignore region has no loss.
        train_cfg: holds ``assigners``, one for each time that the head labels its anchors.
        test_cfg: holds ``nms_pre``, ``nms``, ``max_per_img`` and, optionally, ``score_thr``.
    """

    def __init__(
        self,
        anchor_generator: ConfigType,
        bbox_coder: ConfigType,
        loss_bbox: ConfigType,
        num_classes: int = 1,
        ignore_share: float = 0.5,
        train_cfg: OptConfigType = None,
        test_cfg: OptConfigType = None,
    ) -> None:
        super().__init__()
        self.prior_generator = TASK_UTILS.build(anchor_generator)
        self.bbox_coder = TASK_UTILS.build(bbox_coder)
        self.loss_bbox = MODELS.build(loss_bbox)
        self.num_classes = num_classes
        self.train_cfg, self.test_cfg = train_cfg, test_cfg
        self.assigners = [
            RegionAwareAssigner(TASK_UTILS.build(cfg), ignore_share)
            for cfg in (train_cfg['assigners'] if train_cfg else ())
        ]

    def candidates(self, x: Sequence[Tensor]) -> Candidates:
        """Every anchor's box, score and label, from tensors alone, for export."""
        return self.candidates_in(self(x))

    def candidates_in(self, maps: Any) -> Candidates:
        raise NotImplementedError

    def loss_by_maps(self, maps: Any, samples: SampleList) -> dict[str, Tensor]:
        raise NotImplementedError

    def loss(self, x: Sequence[Tensor], batch_data_samples: SampleList) -> dict[str, Tensor]:
        return self._loss(self(x), batch_data_samples, x[0])

    def predict(
        self, x: Sequence[Tensor], batch_data_samples: SampleList, rescale: bool = False
    ) -> InstanceList:
        results = self._detect(self(x), self.test_cfg)
        if rescale:
            for found, sample in zip(results, batch_data_samples, strict=True):
                scale_back(found, sample.scale_factor)
        return results

    def loss_and_predict(
        self, x: Sequence[Tensor], batch_data_samples: SampleList, proposal_cfg: ConfigType
    ) -> tuple[dict[str, Tensor], InstanceList]:
        maps = self(x)
        return self._loss(maps, batch_data_samples, x[0]), self._detect(maps, proposal_cfg)

    def _loss(self, maps: Any, samples: SampleList, like: Tensor) -> dict[str, Tensor]:
        with full_precision(like):
            return self.loss_by_maps(maps, samples)

    @torch.no_grad()
    def _detect(self, maps: Any, cfg: ConfigType) -> InstanceList:
        results = []
        for boxes, scores, labels in zip(*self.candidates_in(maps), strict=True):
            scores, rows = scores.topk(min(cfg['nms_pre'], len(scores)))
            rows = rows[scores > cfg.get('score_thr', -1)]
            found = InstanceData(
                bboxes=boxes[rows], scores=scores[: len(rows)], labels=labels[rows]
            )
            if len(found):
                scored, kept = batched_nms(found.bboxes, found.scores, found.labels, cfg['nms'])
                found = found[kept]
                found.scores = scored[:, -1]
            results.append(found[: cfg['max_per_img']])
        return results

    def anchors(self, levels: Sequence[Tensor]) -> Tensor:
        """(B, N, 4) for maps of those sizes."""
        sizes = [level.shape[2:] for level in levels]
        anchors = torch.cat(self.prior_generator.grid_priors(sizes, device=levels[0].device))
        return anchors.expand(levels[0].shape[0], -1, -1)

    def decode(self, anchors: Tensor, deltas: Tensor) -> Tensor:
        boxes = self.bbox_coder.decode(anchors.reshape(-1, 4), deltas.reshape(-1, 4))
        return boxes.reshape(deltas.shape)

    def box_loss(self, anchors: Tensor, deltas: Tensor, targets: Targets) -> Tensor:
        """The mean over the positives."""
        rows = targets.positive.nonzero(as_tuple=True)
        wanted = self.bbox_coder.encode(anchors[rows], targets.boxes[rows])
        return self.loss_bbox(deltas[rows], wanted, avg_factor=max(len(wanted), 1))


def in_one_row(levels: Sequence[Tensor], channels: int) -> Tensor:
    """Each level's (B, A · channels, H, W) as one float32 (B, N, channels)."""
    return torch.cat([as_rows(level, channels) for level in levels], 1).float()
