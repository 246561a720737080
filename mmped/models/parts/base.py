"""The four kinds of part, and the holder through which a head uses them.

Parts never see the head. They exchange ``InstanceData``, one for each image:

- ``people``: the ground truth, without ignore regions.
- ``positives``: the candidates that were assigned a person. ``bboxes`` is the prediction, decoded,
  unclipped and differentiable; ``priors`` the anchor or proposal, or the detached prediction in a
  head that has none; ``person`` an index into ``people``. An RoI head adds its class ``logits``,
  and each branch and ``RoIModulator`` its raw output.
- ``found``: the candidates at test time, with ``bboxes``, ``scores``, ``labels`` and each branch's
  decoded output.

A *modulator* is any module that maps features to features of the same shape. An ``RoIModulator``
may also pool other boxes, and learn from a loss of its own.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import torch
from mmcv.ops import batched_nms
from mmdet.registry import MODELS
from mmdet.utils import ConfigType, InstanceList, OptConfigType
from mmengine.model import BaseModule, ModuleDict, ModuleList
from mmengine.structures import InstanceData
from torch import Tensor, nn

from mmped.errors import InputError
from mmped.models.utils import scale_back

Fields = dict[str, Tensor]

# What to add to a head for each field that a part may need.
SUPPLIERS = {
    'density': "branches=dict(density=dict(type='DensityBranch'))",
    'visible_bboxes': "branches=dict(visible=dict(type='PartBoxBranch', part='visible'))",
    'head_bboxes': "branches=dict(head=dict(type='PartBoxBranch', part='head'))",
}
# What only an RoI head gives to an extra loss.
OF_ROI_HEADS = ('logits', 'maps')


class Host(NamedTuple):
    """What a part must know of its head."""

    channels: int  # of the features
    output_channels: int  # of the head's own class and box outputs together
    anchors: int = 1  # candidates in a cell
    roi_size: tuple[int, int] | None = None  # where the features are an RoI's

    def cells(self, part: nn.Module) -> tuple[int, int]:
        """``roi_size``, for a part that cannot work without."""
        if self.roi_size is None:
            raise _not_in_roi_head(part)
        return self.roi_size


class RoIs(NamedTuple):
    boxes: Tensor  # (R, 4)
    pool: Callable[[Tensor], Tensor]  # from (R, K, 4) other boxes to (R, K, C, height, width)


class RoIModulator(BaseModule):
    """``forward(features, rois)`` returns new features, and raw outputs for its ``loss``."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.roi_size = host.cells(self)

    def loss(self, positives: InstanceList, people: InstanceList) -> dict[str, Tensor]:
        return {}


class Branch(BaseModule):
    """Predicts ``channels`` numbers for each candidate, which become the field named ``field``.

    ``forward(features, outputs)`` takes two maps of one size, and returns one with
    ``anchors · channels`` channels: of that size too, or 1 × 1 for an RoI.
    """

    field: str
    channels: int

    def loss(self, positives: InstanceList, people: InstanceList) -> Tensor:
        raise NotImplementedError

    def decode(self, raw: Tensor, found: InstanceData) -> Tensor:
        raise NotImplementedError


class ExtraLoss(nn.Module):
    """``forward(positives, people)`` returns losses by name.

    One that needs ``'maps'`` gets the batch's feature maps as a third argument.
    """

    needs: tuple[str, ...] = ()


class Suppression(nn.Module):
    """``forward(found, most)`` returns at most that many of ``found``, best first."""

    needs: tuple[str, ...] = ()


class Parts(BaseModule):
    """A head's parts. ``given`` names the fields that the head supplies without a branch."""

    def __init__(
        self,
        host: Host,
        modulators: Sequence[ConfigType] = (),
        branches: Mapping[str, OptConfigType] | None = None,
        extra_losses: Sequence[ConfigType] = (),
        suppression: OptConfigType = None,
        given: Sequence[str] = (),
    ) -> None:
        super().__init__()
        self.modulators = ModuleList(_build_modulator(cfg, host) for cfg in modulators)
        built = {
            n: MODELS.build(dict(cfg, host=host)) for n, cfg in (branches or {}).items() if cfg
        }
        self.branches = ModuleDict(built)
        self.extra_losses = ModuleList(map(MODELS.build, extra_losses))
        self.suppression = MODELS.build(suppression) if suppression else None

        fields = {*given, *(branch.field for branch in built.values())}
        for part in (*self.extra_losses, self.suppression):
            for field in set(getattr(part, 'needs', ())) - fields:
                if field in OF_ROI_HEADS:
                    raise _not_in_roi_head(part)
                supplier = SUPPLIERS.get(field, 'a branch that predicts it')
                raise InputError(f'{type(part).__name__} needs {field!r}; give the head {supplier}')

    @staticmethod
    def take_options(head_options: dict[str, Any]) -> dict[str, Any]:
        """Remove the parts' arguments from a head's."""
        names = ('modulators', 'branches', 'extra_losses', 'suppression')
        return {name: head_options.pop(name) for name in names if name in head_options}

    @property
    def learn(self) -> bool:
        """Whether any part has a loss."""
        return bool(self.branches or self.extra_losses or self._roi_modulators)

    @property
    def _roi_modulators(self) -> list[RoIModulator]:
        return [modulator for modulator in self.modulators if isinstance(modulator, RoIModulator)]

    @property
    def predict(self) -> bool:
        """Whether any part has a say in the detections, beyond changing features."""
        return bool(self.branches) or self.suppression is not None

    def modulate(self, features: Tensor) -> Tensor:
        for modulator in self.modulators:
            features = modulator(features)
        return features

    def modulate_rois(self, features: Tensor, rois: RoIs) -> tuple[Tensor, Fields]:
        """An RoI head's ``modulate``. It also returns the raw outputs, a row for each RoI."""
        fields: Fields = {}
        for modulator in self.modulators:
            if isinstance(modulator, RoIModulator):
                features, raw = modulator(features, rois)
                fields |= raw
            else:
                features = modulator(features)
        return features, fields

    def run_branches(self, features: Tensor, outputs: Sequence[Tensor]) -> Fields:
        """Each field's raw (B, candidates, channels), given the head's features and outputs."""
        if not self.branches:
            return {}
        # A branch reads the head's outputs, and does not train them.
        context = torch.cat(list(outputs), 1).detach().to(features.dtype)
        if context.ndim == 2:
            context = context[:, :, None, None].expand(-1, -1, *features.shape[2:])
        return {
            branch.field: as_rows(branch(features, context), branch.channels).float()
            for branch in self.branches.values()
        }

    def loss(
        self,
        positives: InstanceList,
        people: InstanceList,
        with_branches: bool = True,
        maps: Sequence[Tensor] = (),
    ) -> dict[str, Tensor]:
        branches = self.branches.items() if with_branches else ()
        losses = {f'loss_{name}': branch.loss(positives, people) for name, branch in branches}
        for modulator in self._roi_modulators:
            losses |= modulator.loss(positives, people)
        for extra in self.extra_losses:
            wants_maps = 'maps' in getattr(extra, 'needs', ())
            losses |= extra(positives, people, maps) if wants_maps else extra(positives, people)
        return losses

    def decode(self, found: InstanceData, scale_factor: Sequence[float] | None = None) -> None:
        """Turn the branches' raw fields into values, and undo the image's ``scale_factor``."""
        for branch in self.branches.values():
            found[branch.field] = branch.decode(found[branch.field], found)
        if scale_factor is not None:
            scale_back(found, scale_factor)

    def suppress(self, found: InstanceData, test_cfg: ConfigType) -> InstanceData:
        """By the suppression part, or else by ``test_cfg.nms``."""
        most = test_cfg['max_per_img'] if test_cfg['max_per_img'] > 0 else len(found)
        if not len(found):
            return found
        if self.suppression is not None:
            return self.suppression(found, most)
        scored, kept = batched_nms(found.bboxes, found.scores, found.labels, test_cfg['nms'])
        found = found[kept[:most]]
        found.scores = scored[:most, -1]
        return found


def _build_modulator(cfg: ConfigType, host: Host) -> nn.Module:
    kind = MODELS.get(cfg['type']) if isinstance(cfg['type'], str) else cfg['type']
    takes_host = isinstance(kind, type) and issubclass(kind, RoIModulator)
    return MODELS.build(dict(cfg, host=host) if takes_host else cfg)


def _not_in_roi_head(part: object) -> InputError:
    return InputError(f'{type(part).__name__} works on RoIs; give it to an RoI head')


def as_rows(maps: Tensor, channels: int) -> Tensor:
    """(B, A · channels, H, W) as (B, H · W · A, channels), the order of MMDetection's priors."""
    return maps.permute(0, 2, 3, 1).flatten(1).unflatten(1, (-1, channels))


def part_boxes(people: InstanceData, part: str) -> Tensor:
    """People's ``'visible'`` or ``'head'`` boxes, NaN where unlabelled."""
    if f'{part}_bboxes' not in people:
        raise InputError(
            f'this model learns {part} boxes, which need LoadPedAnnotations and PackPedInputs '
            'in the training pipeline'
        )
    return people[f'{part}_bboxes']


def joined(positives: InstanceList, name: str) -> Tensor:
    """One field of the whole batch."""
    return torch.cat([own[name] for own in positives])


def assigned_parts(positives: InstanceList, people: InstanceList, part: str) -> Tensor:
    """For each positive of the batch, that box of its person."""
    pairs = zip(positives, people, strict=True)
    return torch.cat([part_boxes(truth, part)[own.person] for own, truth in pairs])
