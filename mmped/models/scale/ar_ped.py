"""AR-Ped: pedestrian detection with autoregressive network phases (Brazil and Liu, 2019)."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import torch
from mmcv.cnn import ConvModule
from mmdet.models.utils import unpack_gt_instances
from mmdet.registry import MODELS
from mmdet.structures import SampleList
from mmdet.utils import ConfigType, OptConfigType
from mmengine.model import normal_init
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from mmped.errors import InputError
from mmped.models.detectors.csp import ChannelsLastDetector
from mmped.models.scale.anchor_head import Candidates, FlatAnchorHead, in_one_row
from mmped.models.scale.anchors import assign, mined_loss
from mmped.models.task_modules.cells import BatchBoxes, cells_inside, valid_cells
from mmped.models.utils import masked_mean, scale_back


class PhaseMaps(NamedTuple):
    logits: list[Tensor]  # each phase's, on the coarsest level
    deltas: Tensor  # the last phase's
    masks: list[Tensor]  # logits of lying in a person's box, on each of phase 2's top-down maps


def _conv_norm(in_channels: int, out_channels: int, stride: int = 1) -> ConvModule:
    return ConvModule(
        in_channels, out_channels, 3, stride, 1, norm_cfg=dict(type='BN'), act_cfg=None
    )


class DecoderEncoder(nn.Module):
    """Carries features down to the finest level and up again. Each level has twice the stride."""

    def __init__(self, in_channels: Sequence[int], channels: Sequence[int]) -> None:
        super().__init__()
        pairs = list(pairwise(channels))
        self.laterals = nn.ModuleList(map(_conv_norm, in_channels, channels))
        self.deconvs = nn.ModuleList(
            nn.ConvTranspose2d(coarse, fine, 4, 2, 1) for fine, coarse in pairs
        )
        self.strided = nn.ModuleList(_conv_norm(fine, coarse, 2) for fine, coarse in pairs)
        self.kept = nn.ModuleList(_conv_norm(coarse, coarse) for _, coarse in pairs)

    def forward(self, levels: Sequence[Tensor]) -> tuple[list[Tensor], list[Tensor]]:
        """The top-down maps and the outputs, both from the finest level."""
        decoded = [lateral(level) for lateral, level in zip(self.laterals, levels, strict=True)]
        for level in reversed(range(len(self.deconvs))):
            decoded[level] = decoded[level] + self.deconvs[level](decoded[level + 1])
        encoded = decoded[:1]
        for strided, kept, own in zip(self.strided, self.kept, decoded[1:], strict=True):
            encoded.append(strided(encoded[-1]) + kept(own))
        return decoded, [level.relu() for level in encoded]


@MODELS.register_module()
class ARPedHead(FlatAnchorHead):
    """Phases of one RPN. Each reads the last one's features and logits, and judges more strictly.

    Args:
        in_channels: of each level. Anchors lie on the coarsest.
        phase_channels: for each phase after the first, the widths of its decoder-encoder. It
            reads that many of the coarsest levels.
        feat_channels: of each phase's proposal convolution.
        phase_weights: of each phase's classification loss.
        mask_weight: of each map's segmentation loss.
        negatives: how many of the hardest count for each positive.
    """

    def __init__(
        self,
        in_channels: Sequence[int],
        phase_channels: Sequence[Sequence[int]] = ((128, 256, 512), (256, 512)),
        feat_channels: int = 512,
        phase_weights: Sequence[float] = (0.1, 0.1, 1.0),
        mask_weight: float = 1.0,
        negatives: int = 5,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        phases = 1 + len(phase_channels)
        if self.num_classes != 1:
            raise InputError(f'ARPedHead finds one class, not {self.num_classes}')
        if self.train_cfg and not len(self.assigners) == len(phase_weights) == phases:
            raise InputError(f'ARPedHead: {phases} phases need as many assigners and phase_weights')
        self.phase_weights, self.mask_weight = phase_weights, mask_weight
        self.negatives = negatives

        (anchors,) = self.prior_generator.num_base_priors
        self.codecs: Any = nn.ModuleList(
            DecoderEncoder(before[-len(own) :], own)
            for before, own in pairwise([in_channels, *phase_channels])
        )
        widths = [in_channels[-1], *(own[-1] + anchors for own in phase_channels)]
        self.hidden = nn.ModuleList(ConvModule(own, feat_channels, 3, padding=1) for own in widths)
        self.logits = nn.ModuleList(nn.Conv2d(feat_channels, anchors, 1) for _ in widths)
        self.deltas = nn.Conv2d(feat_channels, 4 * anchors, 1)
        self.masks = nn.ModuleList(nn.Conv2d(own, 1, 1) for own in phase_channels[0])
        for output in (*self.logits, self.deltas, *self.masks):
            normal_init(output, std=0.01)

    def forward(self, x: Sequence[Tensor]) -> PhaseMaps:
        hidden = self.hidden[0](x[-1])
        logits, masks = [self.logits[0](hidden)], []
        for phase, codec in enumerate(self.codecs, 1):
            decoded, x = codec(x[-len(codec.laterals) :])
            if phase == 1:
                masks = [mask(level) for mask, level in zip(self.masks, decoded, strict=True)]
            hidden = self.hidden[phase](torch.cat([x[-1], logits[-1].detach()], 1))
            logits.append(self.logits[phase](hidden))
        return PhaseMaps(logits, self.deltas(hidden), masks)

    def candidates_in(self, maps: PhaseMaps) -> Candidates:
        boxes = self.decode(self.anchors([maps.deltas]), in_one_row([maps.deltas], 4))
        scores = in_one_row(maps.logits[-1:], 1)[..., 0].sigmoid()
        return boxes, scores, torch.zeros_like(scores, dtype=torch.long)

    def loss_by_maps(self, maps: PhaseMaps, samples: SampleList) -> dict[str, Tensor]:
        anchors, losses = self.anchors([maps.deltas]), {}
        for phase, logits in enumerate(maps.logits):
            targets = assign(self.assigners[phase], anchors, samples)
            loss = mined_loss(in_one_row([logits], 1)[..., 0], targets, self.negatives)
            losses[f'p{phase}.loss_cls'] = self.phase_weights[phase] * loss
        losses['loss_bbox'] = self.box_loss(anchors, in_one_row([maps.deltas], 4), targets)
        masks = [_filled_box_loss(logits.float(), samples) for logits in maps.masks]
        return losses | dict(loss_mask=self.mask_weight * torch.stack(masks).sum())


def _filled_box_loss(logits: Tensor, samples: SampleList) -> Tensor:
    """Cross-entropy of a (B, 1, H, W) map against the people's boxes, filled."""
    people, regions, metas = unpack_gt_instances(samples)
    images, _, height, width = logits.shape
    batch = BatchBoxes.of(people, regions, metas[0]['batch_input_shape'][0] // height)
    bodies = batch.take(batch.labels >= 0)
    low, high = bodies.boxes.round().chunk(2, 1)
    owner, y, x = cells_inside(low, high, height, width)
    filled = torch.zeros_like(logits)
    filled[bodies.images[owner], 0, y, x] = 1
    losses = binary_cross_entropy_with_logits(logits, filled, reduction='none')
    return masked_mean(losses, valid_cells(batch, (images, height, width)))


@MODELS.register_module()
class ARPed(ChannelsLastDetector):
    """An ``ARPedHead``, whose best boxes a ``CropClassifier`` judges again.

    The authors train that network afterwards. Here both learn at once, sharing no gradient.
    ``test_cfg.rescore=False`` leaves it out at test time.
    """

    def __init__(self, *args: Any, crop_classifier: OptConfigType = None, **options: Any) -> None:
        super().__init__(*args, **options)
        self.crop_classifier = MODELS.build(crop_classifier) if crop_classifier else None

    def loss(self, batch_inputs: Tensor, batch_data_samples: SampleList) -> dict[str, Tensor]:
        if self.crop_classifier is None:
            return super().loss(batch_inputs, batch_data_samples)
        # With no threshold, the classifier has crops to learn from at every step.
        proposal_cfg: ConfigType = dict(self.test_cfg, score_thr=-1)
        x = self.extract_feat(batch_inputs)
        losses, found = self.bbox_head.loss_and_predict(x, batch_data_samples, proposal_cfg)
        return losses | self.crop_classifier.loss(batch_inputs, found, batch_data_samples)

    def predict(
        self, batch_inputs: Tensor, batch_data_samples: SampleList, rescale: bool = True
    ) -> SampleList:
        results = self.bbox_head.predict(self.extract_feat(batch_inputs), batch_data_samples)
        if self.crop_classifier is not None and self.test_cfg.get('rescore', True):
            results = self.crop_classifier.rescore(batch_inputs, results)
        if rescale:
            for found, sample in zip(results, batch_data_samples, strict=True):
                scale_back(found, sample.scale_factor)
        return self.add_pred_to_datasample(batch_data_samples, results)
