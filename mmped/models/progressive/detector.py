"""What all query-based detectors do alike: features, losses, detections and a frozen base."""

from abc import abstractmethod
from typing import Any, ClassVar

import torch
from mmdet.models.detectors import BaseDetector
from mmdet.registry import MODELS
from mmdet.structures import DetDataSample, SampleList
from mmengine.logging import MessageHub
from mmengine.structures import InstanceData
from torch import Tensor, nn

from mmped.errors import InputError
from mmped.models.progressive.criterion import SetCriterion
from mmped.models.progressive.layers import take_rows
from mmped.models.progressive.structures import Predictions, Targets, image_sizes
from mmped.models.utils import full_precision

Options = dict[str, Any]


def name_by_stage(losses: dict[str, Tensor], first: int = 0) -> dict[str, Tensor]:
    """Split per-stage losses into ``s0.loss_cls`` and so on."""
    return {
        f's{stage}.{name}': value
        for name, values in losses.items()
        for stage, value in enumerate(values.unbind(), first)
    }


class QueryDetector(BaseDetector):
    """A detector whose stages refine a fixed set of queries, and that needs no suppression.

    Args:
        criterion: options of ``SetCriterion``.
        test_cfg: ``max_per_img`` (by default, one per query), ``score_thr`` and ``clip``.
        freeze_base: train the last stage alone.
    """

    # Where the authors' code for each host differs.
    CRITERION: ClassVar[Options] = {}
    TEST_CFG: ClassVar[Options] = {}

    def __init__(
        self,
        *,
        backbone: Options,
        neck: Options,
        num_classes: int = 1,
        criterion: Options | None = None,
        test_cfg: Options | None = None,
        freeze_base: bool = False,
        data_preprocessor: Options | None = None,
        init_cfg: Options | None = None,
    ) -> None:
        super().__init__(data_preprocessor, init_cfg)
        self.backbone = MODELS.build(backbone)
        self.neck = MODELS.build(neck)
        self.num_classes = num_classes
        self.criterion = SetCriterion(**{**self.CRITERION, **(criterion or {})})
        defaults = dict(max_per_img=None, score_thr=0.0, clip=True)
        self.test_cfg = {**defaults, **self.TEST_CFG, **(test_cfg or {})}
        if unknown := sorted(set(self.test_cfg) - set(defaults)):
            raise InputError(f'model.test_cfg: {unknown[0]} is not one of {", ".join(defaults)}')
        self.freeze_base = freeze_base

    @abstractmethod
    def run_stages(self, maps: tuple[Tensor, ...], samples: SampleList) -> Predictions:
        """Every stage's predictions from the neck's maps."""

    @abstractmethod
    def last_stage(self) -> list[nn.Module]:
        """The modules that only the last stage uses."""

    def apply_freeze(self) -> None:
        """Subclasses call this once their layers exist."""
        if self.freeze_base:
            self.requires_grad_(False)
            for module in self.last_stage():
                module.requires_grad_(True)

    def _load_from_state_dict(self, state_dict: dict[str, Tensor], prefix: str, *args: Any) -> None:
        # mmengine only warns of weights that do not fit, and a frozen layer would stay random.
        for name, parameter in self.named_parameters() if self.freeze_base else ():
            given = state_dict.get(prefix + name)
            if not parameter.requires_grad and (given is None or given.shape != parameter.shape):
                found = 'lacks it' if given is None else f'has {tuple(given.shape)}'
                raise InputError(
                    f'model.freeze_base needs {name} of shape {tuple(parameter.shape)}, '
                    f'and the checkpoint {found}'
                )
        super()._load_from_state_dict(state_dict, prefix, *args)

    def train(self, mode: bool = True) -> 'QueryDetector':
        super().train(mode and not self.freeze_base)
        self.training = mode
        for module in self.last_stage():
            module.train(mode)
        return self

    def extract_feat(self, batch_inputs: Tensor) -> tuple[Tensor, ...]:
        return self.neck(self.backbone(batch_inputs.contiguous(memory_format=torch.channels_last)))

    def _forward(
        self, batch_inputs: Tensor, batch_data_samples: SampleList | None = None
    ) -> tuple[Tensor, Tensor]:
        """The last stage's (B, N, classes) logits and (B, N, 4) boxes."""
        if batch_data_samples is None:
            shape = tuple(batch_inputs.shape[2:])
            whole = DetDataSample(metainfo=dict(img_shape=shape, batch_input_shape=shape))
            batch_data_samples = [whole] * len(batch_inputs)
        predictions = self.run_stages(self.extract_feat(batch_inputs), batch_data_samples)
        return self.final_logits(predictions), predictions.boxes[-1]

    def loss(self, batch_inputs: Tensor, batch_data_samples: SampleList) -> dict[str, Tensor]:
        targets = self.targets(batch_data_samples)
        predictions = self.run_stages(self.extract_feat(batch_inputs), batch_data_samples)
        with full_precision(batch_inputs):
            return self.loss_by_stage(predictions, targets)

    def targets(self, samples: SampleList) -> Targets:
        """Call this before the forward pass, while its check has no GPU work to wait for."""
        targets = Targets.from_samples(samples)
        if (targets.labels >= self.num_classes).any():
            raise InputError(
                f'model.num_classes is {self.num_classes}, '
                f'but the data has at least {int(targets.labels.max()) + 1}'
            )
        return targets

    def loss_by_stage(self, predictions: Predictions, targets: Targets) -> dict[str, Tensor]:
        iteration = MessageHub.get_current_instance().get_info('iter', 0)
        losses = self.criterion(predictions, targets, iteration)
        return name_by_stage(losses)

    def predict(
        self, batch_inputs: Tensor, batch_data_samples: SampleList, rescale: bool = True
    ) -> SampleList:
        predictions = self.run_stages(self.extract_feat(batch_inputs), batch_data_samples)
        detections = self.detect(predictions, batch_data_samples, rescale)
        return self.add_pred_to_datasample(batch_data_samples, detections)

    def final_logits(self, predictions: Predictions) -> Tensor:
        return predictions.logits[-1]

    def rank(self, predictions: Predictions, samples: SampleList) -> tuple[Tensor, ...]:
        """The pairs of query and class, best first: boxes, scores, labels and which to keep."""
        logits, boxes = self.final_logits(predictions), predictions.boxes[-1]
        _, queries, classes = logits.shape
        most = min(self.test_cfg['max_per_img'] or queries, queries * classes)
        best, pairs = logits.flatten(1).topk(most)
        scores, labels, boxes = best.sigmoid(), pairs % classes, take_rows(boxes, pairs // classes)
        if self.test_cfg['clip']:
            boxes = torch.minimum(boxes.clamp(min=0), image_sizes(samples, boxes)[:, None])
        kept = (scores >= self.test_cfg['score_thr']) & (boxes[..., 2:] > boxes[..., :2]).all(2)
        return boxes, scores, labels, kept

    def detect(
        self, predictions: Predictions, samples: SampleList, rescale: bool = True
    ) -> list[InstanceData]:
        boxes, scores, labels, kept = self.rank(predictions, samples)
        if rescale:
            boxes = boxes / boxes.new_tensor([[(*sample.scale_factor,) * 2] for sample in samples])
        return [
            InstanceData(bboxes=boxes[i], scores=scores[i], labels=labels[i])[kept[i]]
            for i in range(len(samples))
        ]
