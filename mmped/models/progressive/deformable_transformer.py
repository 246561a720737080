"""The encoder and the box-refining decoder that Deformable DETR and DINO share.

Boxes here are centres and sizes in fractions of the image without its padding.
"""

from abc import abstractmethod
from typing import Any, ClassVar, NamedTuple

import torch
from mmdet.models.layers import SinePositionalEncoding, inverse_sigmoid
from mmdet.structures import SampleList
from mmdet.structures.bbox import bbox_cxcywh_to_xyxy
from mmengine.model import bias_init_with_prob, constant_init
from torch import Tensor, nn

from mmped.errors import InputError
from mmped.models.progressive.deformable_layers import (
    DecoderLayer,
    EncoderLayer,
    LayerSizes,
    Levels,
)
from mmped.models.progressive.detector import Options, QueryDetector
from mmped.models.progressive.layers import CLASS_PRIOR, Linear, group, take_rows
from mmped.models.progressive.refiner import QueryRefiner, Selection
from mmped.models.progressive.structures import Predictions
from mmped.models.utils import full_precision


class Decoded(NamedTuple):
    """What a decoder layer predicts, and hands to the next."""

    features: Tensor  # (B, N, C)
    boxes: Tensor  # (B, N, 4)
    logits: Tensor  # (B, N, classes)
    anchors: Tensor  # (B, N, 4) where the next layer looks
    bases: Tensor  # (B, N, 4) the boxes that it corrects


def to_predictions(
    history: list[Decoded], sizes: Tensor, selection: Selection | None = None
) -> Predictions:
    boxes = [bbox_cxcywh_to_xyxy(layer.boxes) * sizes[:, None] for layer in history]
    return Predictions.stack([layer.logits for layer in history], boxes, selection)


class DeformableTransformerDetector(QueryDetector):
    """Subclasses say how queries start and are placed. Further options are ``QueryDetector``'s.

    Args:
        num_stages: decoder layers, the last included.
        positional_encoding: options of MMDetection's ``SinePositionalEncoding``.
        progressive: options of ``QueryRefiner``, or None for an ordinary last layer.
    """

    CRITERION: ClassVar[Options] = dict(
        l1_format='cxcywh', claim_by_score=True, train_claimed_images=True
    )
    TEST_CFG: ClassVar[Options] = dict(score_thr=0.05, clip=False)

    def __init__(
        self,
        *,
        num_queries: int = 1000,
        num_stages: int = 6,
        num_encoder_layers: int = 6,
        width: int = 256,
        num_heads: int = 8,
        num_levels: int = 4,
        num_points: int = 4,
        ffn_width: int = 512,
        dropout: float = 0.1,
        positional_encoding: Options | None = None,
        progressive: Options | None = None,
        **detector: Any,
    ) -> None:
        super().__init__(**detector)
        if num_stages < 2:
            raise InputError(f'model.num_stages: needs at least 2, not {num_stages}')
        self.num_queries, self.width = num_queries, width
        encoding = {'normalize': True, 'offset': -0.5, **(positional_encoding or {})}
        self.positional_encoding = SinePositionalEncoding(width // 2, **encoding)
        self.level_embed = nn.Parameter(torch.randn(num_levels, width))
        sizes = LayerSizes(width, num_heads, num_levels, num_points, ffn_width, dropout)
        encoder = nn.ModuleList(EncoderLayer(sizes) for _ in range(num_encoder_layers))
        self.encoder = group(layers=encoder)
        decoder = nn.ModuleList(DecoderLayer(sizes) for _ in range(num_stages))
        self.decoder = group(layers=decoder)
        # Keyed by layer, since a progressive one has no box branch.
        self.bbox_head = group(cls_branches=nn.ModuleDict(), reg_branches=nn.ModuleDict())
        for index in range(num_stages):
            self.add_branches(index, regress=progressive is None or index < num_stages - 1)
        self.refiner = None
        if progressive is not None:
            self.refiner = QueryRefiner(
                width, num_queries, **{'new_embedding': False, **progressive}
            )

    def add_branches(self, index: int, regress: bool) -> None:
        width = self.width
        classifier = Linear(width, self.num_classes)
        nn.init.constant_(classifier.bias, bias_init_with_prob(CLASS_PRIOR))
        self.bbox_head.cls_branches[str(index)] = classifier
        if regress:
            hidden = [Linear(width, width), nn.ReLU(), Linear(width, width), nn.ReLU()]
            regressor = nn.Sequential(*hidden, Linear(width, 4))
            constant_init(regressor[-1], 0)
            self.bbox_head.reg_branches[str(index)] = regressor

    def last_stage(self) -> list[nn.Module]:
        last = str(len(self.decoder.layers) - 1)
        branches = [branches[last] for branches in self.bbox_head.values() if last in branches]
        return [self.decoder.layers[-1], *branches, *([self.refiner] if self.refiner else [])]

    @abstractmethod
    def position(self, anchors: Tensor, levels: Levels) -> Tensor:
        """The queries' (B, N, C) position embedding."""

    @abstractmethod
    def read_out(self, index: int, features: Tensor, anchors: Tensor, bases: Tensor) -> Decoded:
        """An ordinary layer's predictions."""

    def classify(self, index: int, features: Tensor) -> Tensor:
        with full_precision(features):
            return self.bbox_head.cls_branches[str(index)](features.float())

    def correct(self, index: int, features: Tensor, boxes: Tensor, eps: float = 1e-5) -> Tensor:
        with full_precision(features):
            deltas = self.bbox_head.reg_branches[str(index)](features.float())
            return (deltas + inverse_sigmoid(boxes, eps)).sigmoid()

    def encode(self, maps: tuple[Tensor, ...], samples: SampleList) -> tuple[Tensor, Levels]:
        """The (B, pixels, C) memory and its layout."""
        shapes = [sample.img_shape[:2] for sample in samples]
        levels = Levels(maps, shapes, samples[0].batch_input_shape)
        memory = torch.cat([level.permute(0, 2, 3, 1).flatten(1, 2) for level in maps], 1)
        position = levels.positions(self.positional_encoding, self.level_embed).to(memory.dtype)
        sampling = levels.around_pixels()
        for layer in self.encoder.layers:
            memory = layer(memory, position, sampling)
        return memory, levels

    def decode(
        self,
        features: Tensor,
        anchors: Tensor,
        memory: Tensor,
        levels: Levels,
        visible: Tensor | None = None,
    ) -> list[Decoded]:
        """Run the ordinary layers."""
        history, bases = [], anchors
        layers = self.decoder.layers if self.refiner is None else self.decoder.layers[:-1]
        for index, layer in enumerate(layers):
            position = self.position(anchors, levels)
            attended = layer.self_attn(features, position, visible)
            features = layer.interact(attended, position, anchors, memory, levels)
            history.append(self.read_out(index, features, anchors, bases))
            anchors, bases = history[-1].anchors, history[-1].bases
        return history

    def finish(
        self, history: list[Decoded], memory: Tensor, levels: Levels, sizes: Tensor
    ) -> Predictions:
        """Every stage's predictions, after running the progressive layer if there is one."""
        if self.refiner is None:
            return to_predictions(history, sizes)
        previous, layer = history[-1], self.decoder.layers[-1]
        boxes = previous.boxes.detach()
        position = self.position(boxes, levels)
        selection = self.refiner.select(previous.logits)
        rows = selection.rows
        local = self.refiner(selection, previous.features, bbox_cxcywh_to_xyxy(boxes), position)
        attended = layer.self_attn(local.features, local.position, local.visible, rows)
        features = layer.interact(
            attended, take_rows(position, rows), take_rows(boxes, rows), memory.detach(), levels
        )
        rescored = self.classify(len(self.decoder.layers) - 1, features)
        # The boxes stay attached: this layer's box losses train the layer before.
        last = previous._replace(logits=selection.merge(previous.logits, rescored))
        return to_predictions([*history, last], sizes, selection)

    def final_logits(self, predictions: Predictions) -> Tensor:
        selection = predictions.selection
        if selection is None:
            return predictions.logits[-1]
        dropped = ~(selection.accepted | selection.noisy)
        return predictions.logits[-1].masked_fill(dropped[:, :, None], -torch.inf)
