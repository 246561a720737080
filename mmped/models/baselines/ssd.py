"""MMDetection's SSD head, set up for people."""

from typing import Any

from mmdet.models.dense_heads import SSDHead
from mmdet.registry import MODELS

from mmped.models.task_modules.assignment import RegionAwareAssigner


@MODELS.register_module()
class PedSSDHead(SSDHead):
    """A negative with more than ``ignore_share`` of its area in one ignore region has no loss."""

    loss_cls = None  # MMDetection 3.3's SSDHead has none, and fails to predict for want of it

    def __init__(self, *args: Any, ignore_share: float = 0.5, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.train_cfg:
            self.assigner: Any = RegionAwareAssigner(self.assigner, ignore_share)
