"""Stock heads that need more than a config to be fit for crowds."""

from mmped.models.baselines.crowddet import PedCrowdDetBBoxHead, PedCrowdDetRoIHead
from mmped.models.baselines.keypoints import PedCenterNetHead, PedCornerHead
from mmped.models.baselines.ssd import PedSSDHead

__all__ = [
    'PedCenterNetHead',
    'PedCornerHead',
    'PedCrowdDetBBoxHead',
    'PedCrowdDetRoIHead',
    'PedSSDHead',
]
