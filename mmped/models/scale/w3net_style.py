"""Our own reading of W3Net (Luo et al., 2020), and not its authors' network.

*Where* and *what* are proposals from the ground plane; *whether* is a loss on visible body parts.
"""

from collections.abc import Sequence
from typing import Any

import torch
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmdet.utils import ConfigType, InstanceList, OptConfigType
from mmengine.structures import InstanceData
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from mmped.models.dense_heads.ped_heads import PedRPNHead
from mmped.models.parts.base import part_boxes
from mmped.models.parts.branches import RegressionBranch
from mmped.models.utils import masked_mean, scale_back
from mmped.ops.body_parts import FIVE_PARTS, part_visibility


@MODELS.register_module()
class GroundRPNHead(PedRPNHead):
    """An RPN that adds the boxes which ``ground``, a ``GroundProposer``, finds on its first map."""

    def __init__(self, *args: Any, ground: ConfigType, **options: Any) -> None:
        super().__init__(*args, **options)
        self.ground = MODELS.build(ground)

    def loss_and_predict(
        self,
        x: Sequence[Tensor],
        batch_data_samples: SampleList,
        proposal_cfg: OptConfigType = None,
    ) -> tuple[dict[str, Any], InstanceList]:
        losses, front = super().loss_and_predict(x, batch_data_samples, proposal_cfg)
        view = self.ground(x[0], batch_data_samples)
        losses |= self.ground.loss(view, batch_data_samples)
        return losses, _joined(front, self.ground.propose(view))

    def predict(
        self, x: Sequence[Tensor], batch_data_samples: SampleList, rescale: bool = False
    ) -> InstanceList:
        front = super().predict(x, batch_data_samples)
        results = _joined(front, self.ground.propose(self.ground(x[0], batch_data_samples)))
        if rescale:
            for found, sample in zip(results, batch_data_samples, strict=True):
                scale_back(found, sample.scale_factor)
        return results


def _joined(front: InstanceList, ground: InstanceList) -> InstanceList:
    return [InstanceData.cat(list(pair)) for pair in zip(front, ground, strict=True)]


@MODELS.register_module()
class PartVisibilityBranch(RegressionBranch):
    """Predicts ``part_visibility``: the chance that each of OR-CNN's five parts can be seen."""

    field = 'part_visibility'
    channels = len(FIVE_PARTS)
    part = 'visible'  # the boxes that it learns from

    def targets(self, positives: InstanceData, people: InstanceData) -> Tensor:
        return part_visibility(positives.priors, part_boxes(people, self.part)[positives.person])

    def loss(self, positives: InstanceList, people: InstanceList) -> Tensor:
        logits = torch.cat([own[self.field] for own in positives])
        targets = torch.cat(list(map(self.targets, positives, people)))
        losses = binary_cross_entropy_with_logits(logits, targets.nan_to_num(), reduction='none')
        return self.loss_weight * masked_mean(losses, targets.isfinite())

    def decode(self, raw: Tensor, found: InstanceData) -> Tensor:
        return raw.sigmoid()
