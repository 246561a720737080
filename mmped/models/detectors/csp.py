"""Center and Scale Prediction (Liu et al., 2019)."""

from typing import Any

import torch
from mmdet.models.detectors import SingleStageDetector
from mmdet.registry import MODELS
from torch import Tensor


class ChannelsLastDetector(SingleStageDetector):
    """A one-stage detector in the memory layout in which convolutions are fastest."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # mmcv's compiled ops, deformable convolution among them, assume the usual layout.
        compiled = any(type(layer).__module__.startswith('mmcv.ops') for layer in self.modules())
        self.channels_last = not compiled
        if self.channels_last:
            self.to(memory_format=torch.channels_last)

    def extract_feat(self, batch_inputs: Tensor) -> tuple[Tensor, ...]:
        if self.channels_last:
            batch_inputs = batch_inputs.contiguous(memory_format=torch.channels_last)
        return super().extract_feat(batch_inputs)


@MODELS.register_module()
class CSP(ChannelsLastDetector):
    """A backbone, a ``CSPNeck`` and a ``CSPHead``."""
