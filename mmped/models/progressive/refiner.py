"""The part of the progressive last stage that every host shares.

The selector splits queries by their score in the stage before: *accepted* ones are kept as they
are, *dropped* ones are left alone, and the *noisy* ones between are scored again, knowing which
accepted boxes lie around them. K is the most noisy queries in any image of the batch.
"""

from dataclasses import dataclass

import torch
from mmdet.structures.bbox import bbox_overlaps
from torch import Tensor, nn

from mmped.errors import InputError
from mmped.models.progressive.layers import take_rows, xavier_matrices
from mmped.models.progressive.relation import LEAST_UNION, RelationExtractor

# Kernels are planned for each shape, so K takes few values. It is never 0, so that every
# parameter gets a gradient at every step, as distributed training needs.
ROW_MULTIPLE = 8


@dataclass
class Selection:
    accepted: Tensor  # (B, N)
    noisy: Tensor  # (B, N)
    rows: Tensor  # (B, K) each image's noisy queries, then others as padding

    def merge(self, previous: Tensor, rescored: Tensor) -> Tensor:
        """(B, N, classes) logits: the (B, K, classes) new ones where noisy, else the previous."""
        previous = previous.detach()
        updated = previous.scatter(1, self.rows[:, :, None].expand_as(rescored), rescored)
        return torch.where(self.noisy[:, :, None], updated, previous)


@dataclass
class LocalQueries:
    """The arguments of the last stage's self-attention."""

    features: Tensor  # (B, N, C)
    position: Tensor | None  # (B or 1, N, C)
    visible: Tensor | None  # (B, K, N)


class QueryRefiner(nn.Module):
    """Prediction selector, relation extractor and the local mask of the query updater.

    Args:
        accept_score: the paper's s. Queries that score this much are accepted.
        drop_score: queries below it are dropped, which is the paper's negative filtering.
        neighbour_iou: the paper's θ. Boxes that overlap this much are neighbours.
        attention_iou: the same for attention among noisy queries, if it is to differ.
        max_neighbours: how many accepted neighbours a query looks at.
        relation: without it, queries keep the features of the stage before.
        local_attention: without it, every query sees every other.
        new_embedding: learn the attention's position embedding anew, in place of the host's.
    """

    def __init__(
        self,
        width: int,
        num_queries: int,
        *,
        accept_score: float = 0.7,
        drop_score: float = 0.05,
        neighbour_iou: float = 0.4,
        attention_iou: float | None = None,
        max_neighbours: int = 10,
        relation: bool = True,
        local_attention: bool = True,
        new_embedding: bool = True,
    ) -> None:
        super().__init__()
        if not 0 <= drop_score < accept_score <= 1:
            raise InputError(
                'model.progressive: needs 0 <= drop_score < accept_score <= 1, '
                f'not {drop_score} and {accept_score}'
            )
        if not 0 <= neighbour_iou <= 1 or max_neighbours < 1:
            raise InputError(
                'model.progressive: needs 0 <= neighbour_iou <= 1 and max_neighbours >= 1, '
                f'not {neighbour_iou} and {max_neighbours}'
            )
        self.accept_score = accept_score
        self.drop_score = drop_score
        self.attention_iou = neighbour_iou if attention_iou is None else attention_iou
        self.local_attention = local_attention
        self.relation = None
        if relation:
            self.relation = RelationExtractor(width, neighbour_iou, max_neighbours)
            xavier_matrices(self.relation)
        self.embedding = nn.Embedding(num_queries, width) if new_embedding else None

    def select(self, logits: Tensor) -> Selection:
        scores = logits.detach().amax(2).sigmoid()
        accepted = scores >= self.accept_score
        noisy = ~accepted & (scores >= self.drop_score)
        if torch.jit.is_tracing():  # a trace would keep its example's K, so there it is N
            return Selection(accepted, noisy, torch.arange(noisy.shape[1]).expand_as(noisy))
        most = max(int(noisy.sum(1).max()), 1)
        order = noisy.byte().sort(dim=1, descending=True, stable=True).indices
        return Selection(accepted, noisy, order[:, : most + -most % ROW_MULTIPLE])

    def forward(
        self, selection: Selection, features: Tensor, boxes: Tensor, position: Tensor | None = None
    ) -> LocalQueries:
        """Prepare (B, N, C) features, given their corner boxes and the host's embedding."""
        features = features.detach()
        iou = bbox_overlaps(boxes.detach(), boxes.detach(), eps=LEAST_UNION)
        if self.relation is not None:
            features = self.relation(features, boxes, iou, selection.accepted)
        if self.embedding is not None:
            position = self.embedding.weight[None]
        if not self.local_attention:
            return LocalQueries(features, position, None)

        # As in the authors' code, and unlike the paper, only noisy keys are ever hidden.
        visible = (take_rows(iou, selection.rows) >= self.attention_iou) | ~selection.noisy[:, None]
        # A box without area does not overlap itself, and might otherwise see nothing.
        itself = selection.rows[:, :, None] == torch.arange(iou.shape[2], device=iou.device)
        return LocalQueries(features, position, visible | itself)
