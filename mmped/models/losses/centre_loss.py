"""CSP's focal loss on the centre map."""

import torch
from mmdet.registry import MODELS
from torch import Tensor, nn
from torch.nn.functional import logsigmoid


@MODELS.register_module()
class CentreFocalLoss(nn.Module):
    """Focal loss whose negatives count less, the nearer they are to a centre.

    MMDetection's ``GaussianFocalLoss`` finds positives where the Gaussian is 1, but CSP's Gaussian
    can peak beside the positive cell. It also takes probabilities, which saturate.
    """

    def __init__(self, gamma: float = 2.0, beta: float = 4.0, loss_weight: float = 0.01) -> None:
        super().__init__()
        self.gamma = gamma
        self.beta = beta
        self.loss_weight = loss_weight

    def forward(self, logits: Tensor, positive: Tensor, gaussian: Tensor, valid: Tensor) -> Tensor:
        p = logits.sigmoid()
        missed = -((1 - p) ** self.gamma) * logsigmoid(logits)
        spurious = -((1 - gaussian) ** self.beta) * p**self.gamma * logsigmoid(-logits)
        loss = torch.where(positive, missed, spurious * valid)
        return self.loss_weight * loss.sum() / positive.sum().clamp(min=1)
