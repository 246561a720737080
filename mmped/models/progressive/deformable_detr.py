"""Deformable DETR (arXiv 2010.04159) with box refinement, as Iter-Deformable-DETR builds it."""

from typing import Any

from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmengine.model import xavier_init
from torch import Tensor, nn

from mmped.models.progressive.deformable_layers import Levels
from mmped.models.progressive.deformable_transformer import Decoded, DeformableTransformerDetector
from mmped.models.progressive.structures import Predictions, image_sizes
from mmped.models.utils import full_precision


@MODELS.register_module()
class PedDeformableDETR(DeformableTransformerDetector):
    """Single-stage. Each query starts from a whole box, where MMDetection's starts from a point."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # Each row holds a position embedding, then content.
        self.query_embedding = nn.Embedding(self.num_queries, 2 * self.width)
        self.reference_points_fc = nn.Linear(self.width, 4)
        xavier_init(self.reference_points_fc, distribution='uniform')
        # The first layer starts by making boxes small.
        nn.init.constant_(self.bbox_head.reg_branches['0'][-1].bias[2:], -2.0)
        self.apply_freeze()

    def run_stages(self, maps: tuple[Tensor, ...], samples: SampleList) -> Predictions:
        memory, levels = self.encode(maps, samples)
        position, content = self.query_embedding.weight.expand(memory.shape[0], -1, -1).chunk(2, 2)
        with full_precision(position):
            anchors = self.reference_points_fc(position).sigmoid()
        history = self.decode(content, anchors, memory, levels)
        return self.finish(history, memory, levels, image_sizes(samples, memory))

    def position(self, anchors: Tensor, levels: Levels) -> Tensor:
        return self.query_embedding.weight[:, : self.width].expand(anchors.shape[0], -1, -1)

    def read_out(self, index: int, features: Tensor, anchors: Tensor, bases: Tensor) -> Decoded:
        boxes = self.correct(index, features, bases)
        logits = self.classify(index, features)
        return Decoded(features, boxes, logits, anchors=boxes.detach(), bases=boxes.detach())
