"""JointDet (Chi et al., 2020): heads propose bodies, and each kind checks the other."""

from functools import partial
from typing import Any

import torch
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmdet.structures.bbox import bbox2roi
from mmdet.utils import ConfigType, InstanceList, OptConfigType
from mmengine.structures import InstanceData
from torch import Tensor
from torch.nn.functional import cross_entropy, pad

from mmped.errors import InputError
from mmped.models.occlusion.head_rpn import as_heads
from mmped.models.occlusion.relation import RelationModule, reconcile
from mmped.models.roi_extractor import pool
from mmped.models.roi_heads.ped_roi_heads import Maps, PedCascadeRoIHead, PedRoIHead
from mmped.models.utils import scale_back

Place = tuple[float, float, float, float]  # a head's x, y, width and height in a unit body


def bodies_of(heads: Tensor, place: Place) -> Tensor:
    """The bodies in which those heads would have that place."""
    offset, share = heads.new_tensor(place).chunk(2)
    size = (heads[:, 2:] - heads[:, :2]) / share
    corner = heads[:, :2] - offset * size
    return torch.cat([corner, corner + size], 1)


@MODELS.register_module()
class JointRoIHead(PedCascadeRoIHead):
    """Takes a ``HeadRPNHead``'s proposals. The cascade and its parts are the bodies'.

    Heads get one stage, with the options of the cascade's first. ``test_cfg.relation`` holds
    ``reconcile``'s thresholds; None leaves both kinds as suppression did.

    Args:
        head_place: see ``bodies_of``.
        relation: the options of the ``RelationModule``.
        box: which kind to return. ``'full'`` comes with ``head_bboxes``.
    """

    part = 'head'

    def __init__(
        self,
        *,
        head_place: Place = (0.35, 0.05, 0.30, 0.15),
        relation: OptConfigType = None,
        box: str = 'full',
        **options: Any,
    ) -> None:
        if box not in ('full', 'head'):
            raise InputError(f"JointRoIHead: box is 'full' or 'head', not {box!r}")
        super().__init__(**options)
        self.head_place, self.box = head_place, box
        shared = ('bbox_roi_extractor', 'bbox_head', 'train_cfg', 'test_cfg')
        first_stage = {name: _first(options.get(name)) for name in shared}
        self.head_stage = PedRoIHead(ignore_share=self.ignore_share, **first_stage)
        head = self.bbox_head[0]
        self.relation = RelationModule(head.in_channels * head.roi_feat_area, **relation or {})

    def _bodies(self, heads: InstanceList) -> InstanceList:
        bodies = [own.new(**dict(own.items())) for own in heads]
        for own in bodies:
            own.bboxes = bodies_of(own.bboxes, self.head_place)
        return bodies

    def _features(self, x: Maps, image: int, boxes: Tensor) -> Tensor:
        own_maps = [level[image, None] for level in x]
        return pool(self.bbox_roi_extractor[0], own_maps, pad(boxes, (1, 0)))

    def forward(
        self, x: Maps, rpn_results_list: InstanceList, batch_data_samples: SampleList
    ) -> tuple[Any, ...]:
        of_bodies = super().forward(x, self._bodies(rpn_results_list), batch_data_samples)
        return *of_bodies, *self.head_stage(x, rpn_results_list)

    def loss(
        self, x: Maps, rpn_results_list: InstanceList, batch_data_samples: SampleList
    ) -> dict[str, Tensor]:
        heads, bodies = rpn_results_list, self._bodies(rpn_results_list)
        # This goes first, since the stock heads take the proposals' boxes away.
        losses = dict(loss_relation=self._relation_loss(x, heads, bodies, batch_data_samples))
        of_heads = self.head_stage.loss(x, heads, list(map(as_heads, batch_data_samples)))
        losses |= {f'head.{name}': value for name, value in of_heads.items()}
        return losses | super().loss(x, bodies, batch_data_samples)

    def _relation_loss(
        self, x: Maps, heads: InstanceList, bodies: InstanceList, samples: SampleList
    ) -> Tensor:
        sampled = [
            self.relation.sample(head.bboxes, body.bboxes, sample.gt_instances)
            for head, body, sample in zip(heads, bodies, samples, strict=True)
        ]
        pairs, same = zip(*sampled, strict=True)
        rois = bbox2roi([own.view(-1, 4) for own in pairs])
        features = pool(self.bbox_roi_extractor[0], x, rois)
        logits = self.relation(features[0::2], features[1::2])
        return cross_entropy(logits, torch.cat(same).long(), reduction='sum') / max(len(logits), 1)

    def predict_bbox(
        self,
        x: Maps,
        batch_img_metas: list[dict],
        rpn_results_list: InstanceList,
        rcnn_test_cfg: ConfigType,
        rescale: bool = False,
    ) -> InstanceList:
        metas, cfg = batch_img_metas, rcnn_test_cfg
        all_heads = self.head_stage.predict_bbox(x, metas, rpn_results_list, cfg)
        if not any(rpn_results_list):
            return all_heads  # as empty as the bodies would be
        all_candidates = self._candidates(x, metas, self._bodies(rpn_results_list), cfg, False)
        thresholds = cfg.get('relation', {})

        results = []
        for image, (heads, candidates) in enumerate(zip(all_heads, all_candidates, strict=True)):
            bodies = self.parts.suppress(candidates, cfg)
            if thresholds is not None:
                relate = partial(self.relation.relate, partial(self._features, x, image))
                bodies, heads = reconcile(heads, candidates, bodies, relate, **thresholds)
            found: InstanceData = heads if self.box == 'head' else bodies
            if rescale:
                scale_back(found, metas[image]['scale_factor'])
            results.append(found[: cfg['max_per_img']] if cfg['max_per_img'] > 0 else found)
        return results


def _first(option: Any) -> Any:
    """A cascade takes one setting for all stages, or a list."""
    return option[0] if isinstance(option, list) else option
