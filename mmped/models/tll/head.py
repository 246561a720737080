"""TLL's head: top, bottom and link maps, and the pairing that turns them into boxes."""

from collections.abc import Sequence
from typing import Any

import torch
from mmdet.models.dense_heads.base_dense_head import BaseDenseHead
from mmdet.registry import MODELS
from mmdet.utils import InstanceList, OptConfigType, OptInstanceList
from mmengine import ConfigDict
from mmengine.model import normal_init
from mmengine.structures import InstanceData
from torch import Tensor

from mmped.models.dense_heads.csp_layers import CSPLayers
from mmped.models.task_modules.cells import BatchBoxes
from mmped.models.tll.targets import TLLTargets, tll_targets
from mmped.ops.lines import find_peaks, line_boxes, link_scores, match_lines, rescore_by_mrf

TEST_CFG = dict(
    vertex_thr=0.1,
    max_vertices=200,
    max_slant=0.2,
    link_thr=0.3,
    weigh_vertices=False,
    mrf=dict(states=3, alpha=0.5, iterations=10, damping=0.5),
)


@MODELS.register_module()
class TLLHead(BaseDenseHead):
    """Targets, losses and decoding around :class:`CSPLayers`, which takes the other arguments.

    Args:
        aspect_ratio: every box's width over its height.
        stride: of the neck's output.
        link_weight: the paper's λ.
        test_cfg: changes to ``TEST_CFG``; ``mrf=None`` leaves that step out. The paper pairs by
            links alone; with ``weigh_vertices``, a faint peak cannot take a strong one's partner.
    """

    num_classes = 1

    def __init__(
        self,
        aspect_ratio: float = 0.41,
        stride: int = 4,
        link_weight: float = 1.0,
        train_cfg: OptConfigType = None,
        test_cfg: OptConfigType = None,
        init_cfg: OptConfigType = None,
        **layers: Any,
    ) -> None:
        super().__init__(init_cfg)
        self.aspect_ratio = aspect_ratio
        self.stride = stride
        self.link_weight = link_weight
        self.layers = CSPLayers(dict(top=1, bottom=1, link=2), **layers)
        self.test_cfg = ConfigDict({**TEST_CFG, **(test_cfg or {})})

    def init_weights(self) -> None:
        super().init_weights()
        # Nearly every target is 0, and the error is summed over all cells.
        for predictor in self.layers.predictors.values():
            normal_init(predictor, std=0.001)

    def forward(self, x: Sequence[Tensor]) -> tuple[Tensor, ...]:
        return self.layers(x[0])

    def get_targets(
        self, top: Tensor, people: InstanceList, ignored: OptInstanceList = None
    ) -> TLLTargets:
        """Targets of the same size as ``top``."""
        batch, _, height, width = top.shape
        return tll_targets(BatchBoxes.of(people, ignored, self.stride), (batch, height, width))

    def loss_by_feat(
        self,
        top: Tensor,
        bottom: Tensor,
        link: Tensor,
        batch_gt_instances: InstanceList,
        batch_img_metas: list[dict],
        batch_gt_instances_ignore: OptInstanceList = None,
    ) -> dict[str, Tensor]:
        target = self.get_targets(top, batch_gt_instances, batch_gt_instances_ignore)
        people = max(sum(map(len, batch_gt_instances)), 1)

        def squared_error(predicted: Tensor, wanted: Tensor) -> Tensor:
            return ((predicted - wanted).square() * target.valid).sum() / people

        return dict(
            loss_top=squared_error(top, target.top),
            loss_bottom=squared_error(bottom, target.bottom),
            loss_link=self.link_weight * squared_error(link, target.link),
        )

    @torch.no_grad()
    def predict_by_feat(
        self,
        top: Tensor,
        bottom: Tensor,
        link: Tensor,
        batch_img_metas: list[dict],
        rescale: bool = False,
    ) -> InstanceList:
        results = list(map(self._pair, top[:, 0], bottom[:, 0], link))
        for found, meta in zip(results, batch_img_metas, strict=True):
            scale = found.bboxes.new_tensor(meta['scale_factor'] if rescale else (1, 1))
            found.bboxes = found.bboxes * self.stride / scale.repeat(2)
        return results

    def _pair(self, top: Tensor, bottom: Tensor, link: Tensor) -> InstanceData:
        cfg = self.test_cfg
        tops, top_values = find_peaks(top, cfg.vertex_thr, cfg.max_vertices)
        bottoms, bottom_values = find_peaks(bottom, cfg.vertex_thr, cfg.max_vertices)
        links = weights = link_scores(link, tops, bottoms, cfg.max_slant, cfg.link_thr)
        if cfg.mrf is not None:
            weights = rescore_by_mrf(links, tops, bottoms, self.aspect_ratio, **cfg.mrf)
        vertices = top_values[:, None] * bottom_values
        i, j = match_lines(weights * vertices if cfg.weigh_vertices else weights)
        scores, order = (vertices * links)[i, j].sort(descending=True)
        boxes = line_boxes(tops[i], bottoms[j], self.aspect_ratio)[order]
        return InstanceData(bboxes=boxes, scores=scores.clamp(max=1), labels=torch.zeros_like(i))
