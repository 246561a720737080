"""Sparse R-CNN (arXiv 2011.12450), with an ordinary or a progressive last stage."""

import math
from typing import Any, NamedTuple

import torch
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmdet.structures.bbox import bbox_cxcywh_to_xyxy, bbox_xyxy_to_cxcywh
from torch import Tensor, nn

from mmped.errors import InputError
from mmped.models.progressive.detector import Options, QueryDetector
from mmped.models.progressive.dynamic_stage import DynamicStage
from mmped.models.progressive.layers import group, take_rows
from mmped.models.progressive.refiner import QueryRefiner, Selection
from mmped.models.progressive.structures import Predictions, image_sizes
from mmped.models.roi_extractor import GatherRoIExtractor, Pooler

# Detectron2's bound on how much one stage may enlarge a box.
MAX_LOG_GROWTH = math.log(100000 / 16)


def apply_deltas(boxes: Tensor, deltas: Tensor) -> Tensor:
    centres, extents = bbox_xyxy_to_cxcywh(boxes).chunk(2, -1)
    shifts, log_growth = deltas.chunk(2, -1)
    centres = centres + extents * shifts / 2
    extents = extents * log_growth.clamp(max=MAX_LOG_GROWTH).exp()
    return bbox_cxcywh_to_xyxy(torch.cat([centres, extents], -1))


def initial_boxes(count: int, layout: str) -> Tensor:
    """(count, 4) centres and sizes in fractions of the image."""
    if layout == 'image':
        return torch.tensor([0.5, 0.5, 1.0, 1.0]).repeat(count, 1)
    if layout != 'spread':
        raise InputError(f"model.proposals: must be 'image' or 'spread', not {layout!r}")
    x, y, size = torch.quasirandom.SobolEngine(3).draw(count).unbind(1)
    height = 0.12 * 5**size
    return torch.stack([0.02 + 0.96 * x, height / 2 + (1 - height) * y, height * 0.3, height], 1)


def _pool(pooler: Pooler, boxes: Tensor) -> Tensor:
    image = torch.arange(boxes.shape[0], device=boxes.device)[:, None, None]
    return pooler(torch.cat([image.expand(-1, boxes.shape[1], 1), boxes.detach()], 2).flatten(0, 1))


class Queries(NamedTuple):
    """What a stage hands to the next."""

    features: Tensor  # (B, N, C)
    boxes: Tensor  # (B, N, 4)
    logits: Tensor  # (B, N, classes)


@MODELS.register_module()
class PedSparseRCNN(QueryDetector):
    """Loads MMDetection's ``SparseRCNN`` checkpoints. Further options are ``QueryDetector``'s.

    Args:
        num_stages: the last stage included.
        progressive: options of ``QueryRefiner``, or None for an ordinary last stage.
        proposals: how the boxes start: as the whole ``'image'``, or upright and ``'spread'`` over
            it, which a short schedule needs.
    """

    def __init__(
        self,
        *,
        num_queries: int = 500,
        num_stages: int = 6,
        width: int = 256,
        num_heads: int = 8,
        ffn_width: int = 2048,
        dynamic_width: int = 64,
        dropout: float = 0.0,
        roi_size: int = 7,
        strides: tuple[int, ...] = (4, 8, 16, 32),
        finest_scale: int = 56,
        proposals: str = 'image',
        progressive: Options | None = None,
        **detector: Any,
    ) -> None:
        super().__init__(**detector)
        if num_stages < 2:
            raise InputError(f'model.num_stages: needs at least 2, not {num_stages}')
        boxes = nn.Embedding.from_pretrained(initial_boxes(num_queries, proposals), freeze=False)
        features = nn.Embedding(num_queries, width)
        self.rpn_head = group(init_proposal_bboxes=boxes, init_proposal_features=features)
        stages = nn.ModuleList(
            DynamicStage(
                self.num_classes,
                width,
                roi_size**2,
                regress=progressive is None or index < num_stages - 1,
                num_heads=num_heads,
                ffn_width=ffn_width,
                dynamic_width=dynamic_width,
                dropout=dropout,
            )
            for index in range(num_stages)
        )
        self.roi_head = group(bbox_head=stages)
        roi_layer = dict(type='RoIAlign', output_size=roi_size, sampling_ratio=2)
        self.roi_extractor = GatherRoIExtractor(roi_layer, width, strides, finest_scale)
        self.refiner = None
        if progressive is not None:
            self.refiner = QueryRefiner(width, num_queries, **progressive)
        self.apply_freeze()

    def last_stage(self) -> list[nn.Module]:
        return [self.roi_head.bbox_head[-1], *([self.refiner] if self.refiner else [])]

    def run_stages(self, maps: tuple[Tensor, ...], samples: SampleList) -> Predictions:
        pooler = self.roi_extractor.pooler(maps[: self.roi_extractor.num_inputs])
        sizes = image_sizes(samples, maps[0]).expand(maps[0].shape[0], -1)
        history = self.run_base(pooler, sizes)
        last, selection = self.run_last_stage(pooler, history[-1])
        _, boxes, logits = zip(*history, last, strict=True)
        return Predictions.stack(logits, boxes, selection)

    def run_base(self, pooler: Pooler, sizes: Tensor) -> list[Queries]:
        """The outputs of every stage but the last."""
        boxes = bbox_cxcywh_to_xyxy(self.rpn_head.init_proposal_bboxes.weight) * sizes[:, None]
        features = self.rpn_head.init_proposal_features.weight.expand(sizes.shape[0], -1, -1)
        history = []
        for stage in self.roi_head.bbox_head[:-1]:
            history.append(self._refine(stage, pooler, features, boxes))
            features, boxes = history[-1].features, history[-1].boxes.detach()
        return history

    def run_last_stage(self, pooler: Pooler, previous: Queries) -> tuple[Queries, Selection | None]:
        stage = self.roi_head.bbox_head[-1]
        if self.refiner is None:
            return self._refine(stage, pooler, previous.features, previous.boxes.detach()), None

        selection = self.refiner.select(previous.logits)
        local = self.refiner(selection, previous.features, previous.boxes)
        attended = stage.attention(local.features, local.position, local.visible, selection.rows)
        with torch.no_grad():
            rois = _pool(pooler, take_rows(previous.boxes, selection.rows))
        rescored = stage.classify(stage.interact(attended, rois))
        # The boxes stay attached: this stage's box losses train the stage before.
        return previous._replace(logits=selection.merge(previous.logits, rescored)), selection

    @staticmethod
    def _refine(stage: DynamicStage, pooler: Pooler, features: Tensor, boxes: Tensor) -> Queries:
        features = stage.interact(stage.attention(features), _pool(pooler, boxes))
        boxes = apply_deltas(boxes, stage.regress(features))
        return Queries(features, boxes, stage.classify(features))
