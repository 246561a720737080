"""The paired-box model (Huang et al., 2020): every proposal is a full box and a *part* box.

The part is the visible box for R2NMS. With ``part='head'`` the same classes pair heads and bodies.
"""

from mmped.models.paired.assigner import PairedAssigner
from mmped.models.paired.extractor import PairedRoIExtractor
from mmped.models.paired.roi_head import PairedRoIHead
from mmped.models.paired.rpn import PairedDeltaBranch

__all__ = ['PairedAssigner', 'PairedDeltaBranch', 'PairedRoIExtractor', 'PairedRoIHead']
