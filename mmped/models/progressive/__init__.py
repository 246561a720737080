"""Progressive end-to-end detection (arXiv 2203.07669), and the query-based detectors it joins."""

from mmped.models.progressive.deformable_detr import PedDeformableDETR
from mmped.models.progressive.dino import PedDINO
from mmped.models.progressive.sparse_rcnn import PedSparseRCNN

__all__ = ['PedDINO', 'PedDeformableDETR', 'PedSparseRCNN']
