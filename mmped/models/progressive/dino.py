"""DINO (arXiv 2203.03605). Its progressive last layer is our extension; none has been published.

Denoising queries pass through the ordinary layers only, so they are never selected, never
neighbours, and never seen by a query that is to be matched.
"""

from typing import Any, ClassVar

import torch
from mmdet.models.layers import MLP, CdnQueryGenerator, coordinate_to_encoding
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from torch import Tensor, nn

from mmped.models.progressive.deformable_layers import Levels
from mmped.models.progressive.deformable_transformer import (
    Decoded,
    DeformableTransformerDetector,
    to_predictions,
)
from mmped.models.progressive.detector import Options, name_by_stage
from mmped.models.progressive.layers import take_rows, xavier_matrices
from mmped.models.progressive.structures import Matches, Predictions, Targets, image_sizes
from mmped.models.utils import full_precision


@MODELS.register_module()
class PedDINO(DeformableTransformerDetector):
    """Loads MMDetection's ``DINO`` checkpoints. Stage 0 is the encoder's proposals.

    Args:
        denoising: options of MMDetection's ``CdnQueryGenerator``.
    """

    CRITERION: ClassVar[Options] = dict(
        DeformableTransformerDetector.CRITERION, class_weight=1.0, class_cost=2.0
    )

    def __init__(self, *, denoising: Options | None = None, **options: Any) -> None:
        encoding = dict(offset=0.0, temperature=20)
        defaults = dict(ffn_width=2048, dropout=0.0, positional_encoding=encoding)
        super().__init__(**{**defaults, **options})
        width = self.width
        self.query_embedding = nn.Embedding(self.num_queries, width)
        self.memory_trans_fc = nn.Linear(width, width)
        self.memory_trans_norm = nn.LayerNorm(width)
        self.decoder['ref_point_head'] = MLP(2 * width, width, width, 2)
        self.decoder['norm'] = nn.LayerNorm(width)
        for module in (self.query_embedding, self.memory_trans_fc, self.decoder.ref_point_head):
            xavier_matrices(module)
        self.add_branches(len(self.decoder.layers), regress=True)
        denoising = {'group_cfg': dict(num_dn_queries=100), **(denoising or {})}
        self.dn_query_generator = CdnQueryGenerator(
            self.num_classes, width, self.num_queries, **denoising
        )
        self.apply_freeze()

    def run_stages(self, maps: tuple[Tensor, ...], samples: SampleList) -> Predictions:
        memory, levels = self.encode(maps, samples)
        proposals = self._propose(memory, levels)
        history = self.decode(proposals.features, proposals.anchors, memory, levels)
        return self.finish([proposals, *history], memory, levels, image_sizes(samples, memory))

    def loss(self, batch_inputs: Tensor, batch_data_samples: SampleList) -> dict[str, Tensor]:
        targets = self.targets(batch_data_samples)
        memory, levels = self.encode(self.extract_feat(batch_inputs), batch_data_samples)
        proposals = self._propose(memory, levels)
        labels, boxes, hidden, meta = self.dn_query_generator(batch_data_samples)
        features = torch.cat([labels, proposals.features], 1)
        anchors = torch.cat([boxes.sigmoid(), proposals.anchors], 1)
        history = self.decode(features, anchors, memory, levels, ~hidden[None])

        split = meta['num_denoising_queries']
        denoised = [Decoded(*(part[:, :split] for part in layer)) for layer in history]
        matched = [Decoded(*(part[:, split:] for part in layer)) for layer in history]
        predictions = self.finish([proposals, *matched], memory, levels, targets.sizes)
        with full_precision(batch_inputs):
            denoising = self._denoising_losses(denoised, targets, meta['num_denoising_groups'])
            return self.loss_by_stage(predictions, targets) | denoising

    def position(self, anchors: Tensor, levels: Levels) -> Tensor:
        on_finest_level = anchors * levels.filled[:, :1].repeat(1, 1, 2)
        return self.decoder.ref_point_head(coordinate_to_encoding(on_finest_level, self.width // 2))

    def classify(self, index: int, features: Tensor) -> Tensor:
        in_decoder = index < len(self.decoder.layers)
        return super().classify(index, self.decoder.norm(features) if in_decoder else features)

    def read_out(self, index: int, features: Tensor, anchors: Tensor, bases: Tensor) -> Decoded:
        boxes = self.correct(index, self.decoder.norm(features), bases)
        # "Look forward twice": the next layer's box loss reaches this layer through its bases.
        bases = self.correct(index, features, anchors, eps=1e-3)
        return Decoded(features, boxes, self.classify(index, features), bases.detach(), bases)

    def _propose(self, memory: Tensor, levels: Levels) -> Decoded:
        """The best-scoring pixels, each with a box that starts as a square of its level's size."""
        sides = [
            levels.centres.new_full((len(levels.centres), height * width, 2), 0.05 * 2**level)
            for level, (height, width) in enumerate(levels.shapes)
        ]
        squares = torch.cat([levels.centres, torch.cat(sides, 1)], 2)
        # Padding has centres beyond 1, so this covers it too.
        unusable = ((squares <= 0.01) | (squares >= 0.99)).any(2, keepdim=True)
        pixels = self.memory_trans_norm(self.memory_trans_fc(memory.masked_fill(unusable, 0)))
        branch = len(self.decoder.layers)
        logits = self.classify(branch, pixels)
        best = logits.amax(2).topk(min(self.num_queries, logits.shape[1])).indices
        # An image with fewer pixels than there are queries uses some twice.
        best = best[:, torch.arange(self.num_queries, device=best.device) % best.shape[1]]
        squares = take_rows(squares.masked_fill(unusable, 1).expand(best.shape[0], -1, -1), best)
        boxes = self.correct(branch, take_rows(pixels, best), squares)
        content = self.query_embedding.weight.expand(memory.shape[0], -1, -1)
        return Decoded(content, boxes, take_rows(logits, best), boxes.detach(), boxes.detach())

    def _denoising_losses(
        self, history: list[Decoded], targets: Targets, groups: int
    ) -> dict[str, Tensor]:
        """Each group holds a slot for every person, then as many negatives."""
        predictions = to_predictions(history, targets.sizes)
        slots = max(targets.counts)
        present = torch.arange(slots) < torch.tensor(targets.counts)[:, None]
        pairs = present.expand(len(history), groups, -1, -1).nonzero().to(targets.boxes.device)
        stage, group, image, person = pairs.unbind(1)
        matches = Matches(stage, image, 2 * slots * group + person, person)
        taught = torch.ones_like(predictions.logits[..., 0], dtype=torch.bool)
        losses = self.criterion.losses(predictions, targets, matches, taught)
        return name_by_stage({f'dn_{name}': loss / groups for name, loss in losses.items()}, 1)
