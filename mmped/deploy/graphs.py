"""Each kind of detector as one function of tensors, from pixels to boxes, that can be traced.

Legend: B images, K rows. ``images`` are (B, H, W, 3) bytes of RGB, resized but not padded. The
results are ``boxes`` (B, K, 4) in those pixels, ``scores`` (B, K) and ``labels`` (B, K). A row that
holds no detection scores 0.
"""

from typing import Any, ClassVar, NamedTuple

import torch
import torch.nn.functional as F
from mmdet.models.detectors import DETR, BaseDetector, SingleStageDetector
from mmdet.structures.bbox import bbox_cxcywh_to_xyxy
from torch import Tensor, nn

from mmped.errors import InputError
from mmped.models.progressive.detector import QueryDetector
from mmped.models.progressive.layers import take_rows
from mmped.models.progressive.structures import image_sizes
from mmped.models.tll import TLL
from mmped.ops.sizes import top_k

Rows = tuple[Tensor, Tensor, Tensor]
EXPORTABLE = 'CSP, ALFNet, TLL, DETR and the progressive detectors'


class Sample(NamedTuple):
    """Stands for every image's ``DetDataSample``, whose copying a trace cannot follow."""

    img_shape: torch.Size
    batch_input_shape: torch.Size


class DetectorGraph(nn.Module):
    OUTPUTS: ClassVar = {name: {0: 'batch', 1: 'rows'} for name in ('boxes', 'scores', 'labels')}

    def __init__(self, detector: BaseDetector) -> None:
        super().__init__()
        self.detector = detector
        self.metadata: dict[str, Any] = {}

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        inputs = self._preprocess(images)
        sample = Sample(images.shape[1:3], inputs.shape[2:])
        return self.read(self.detector.extract_feat(inputs), sample)

    def read(self, maps: tuple[Tensor, ...], sample: Sample) -> tuple[Tensor, ...]:
        raise NotImplementedError

    def _preprocess(self, images: Tensor) -> Tensor:
        settings = self.detector.data_preprocessor
        x = images.float().permute(0, 3, 1, 2)
        if not settings._channel_conversion:  # the model reads BGR, as OpenCV loads it
            x = x.flip(1)
        if settings._enable_normalize:
            x = (x - settings.mean) / settings.std
        step = settings.pad_size_divisor
        if step == 1:
            return x
        below, right = ((step - side % step) % step for side in x.shape[2:])
        return F.pad(x, (0, right, 0, below), value=settings.pad_value)


class _QueryGraph(DetectorGraph):
    def read(self, maps: tuple[Tensor, ...], sample: Sample) -> Rows:
        predictions = self.detector.run_stages(maps, [sample])
        boxes, scores, labels, kept = self.detector.rank(predictions, [sample])
        return boxes, scores * kept, labels


class _DetrGraph(DetectorGraph):
    def read(self, maps: tuple[Tensor, ...], sample: Sample) -> Rows:
        hidden = self.detector.forward_transformer(maps, [sample])['hidden_states']
        logits, boxes = self.detector.bbox_head(hidden[-1])
        scores, labels = logits.softmax(2)[:, :, :-1].max(2)
        return bbox_cxcywh_to_xyxy(boxes).clamp(0, 1) * image_sizes([sample], boxes), scores, labels


class _NonMaxSuppression(torch.autograd.Function):
    """ONNX's operator, which lists the kept boxes as (image, 0, row). It can only be traced."""

    @staticmethod
    def forward(ctx: Any, boxes: Tensor, scores: Tensor, *limits: Tensor) -> Tensor:
        return torch.zeros(1, 3, dtype=torch.int64)

    @staticmethod
    def symbolic(graph: Any, *inputs: Any) -> Any:
        return graph.op('NonMaxSuppression', *inputs)


class _DenseGraph(DetectorGraph):
    """For a head with ``candidates``, which gives rows before suppression."""

    def __init__(self, detector: BaseDetector) -> None:
        super().__init__(detector)
        head = detector.bbox_head
        if getattr(detector, 'crop_classifier', None) is not None:
            raise _refusal(detector, 'it crops each detection for a second network')
        if hasattr(head, 'parts') and head.parts.predict:
            raise _refusal(detector, 'ONNX lacks the suppression that its parts are for')
        if head.test_cfg['nms']['type'] != 'nms':
            raise _refusal(detector, f'ONNX has no {head.test_cfg["nms"]["type"]}')

    def read(self, maps: tuple[Tensor, ...], sample: Sample) -> Rows:
        head = self.detector.bbox_head
        cfg = head.test_cfg
        boxes, scores, labels = head.candidates(maps)
        scores, best = top_k(scores, cfg['nms_pre'])
        boxes, labels = take_rows(boxes, best), take_rows(labels, best)
        if cfg.get('clip_to_last_pixel'):
            boxes = boxes.clamp(min=0).minimum(image_sizes([sample], boxes) - 1)
        # Classes are moved apart, so that they do not suppress each other.
        apart = boxes + labels[:, :, None] * (boxes.max() - boxes.min() + 1)
        most = cfg['max_per_img'] if cfg['max_per_img'] > 0 else 2**31
        limits = (most, float(cfg['nms']['iou_threshold']), float(cfg['score_thr']))
        kept = _NonMaxSuppression.apply(apart, scores[:, None], *map(torch.tensor, limits))
        image, row = kept[:, 0], kept[:, 2]
        return boxes, torch.zeros_like(scores).index_put((image, row), scores[image, row]), labels


class _LinesGraph(DetectorGraph):
    """TLL's three maps. Pairing their peaks is an assignment problem, which ONNX cannot solve."""

    OUTPUTS: ClassVar = {
        name: {0: 'batch', 2: 'rows', 3: 'columns'} for name in ('top', 'bottom', 'link')
    }

    def __init__(self, detector: BaseDetector) -> None:
        super().__init__(detector)
        head = detector.bbox_head
        self.metadata['pairing'] = dict(
            aspect_ratio=head.aspect_ratio, stride=head.stride, test_cfg=head.test_cfg.to_dict()
        )

    def read(self, maps: tuple[Tensor, ...], sample: Sample) -> tuple[Tensor, ...]:
        return self.detector.bbox_head(maps)


def graph_of(detector: BaseDetector) -> DetectorGraph:
    if isinstance(detector, QueryDetector):
        return _QueryGraph(detector)
    if type(detector) is DETR and not detector.bbox_head.loss_cls.use_sigmoid:
        return _DetrGraph(detector)
    if type(detector) is TLL:
        return _LinesGraph(detector)
    if isinstance(detector, TLL):
        raise _refusal(detector, 'it keeps features from frame to frame')
    if isinstance(detector, SingleStageDetector) and hasattr(detector.bbox_head, 'candidates'):
        return _DenseGraph(detector)
    raise _refusal(
        detector, f'its decoding is Python that runs image by image; {EXPORTABLE} can be'
    )


def _refusal(detector: BaseDetector, reason: str) -> InputError:
    return InputError(f'this {type(detector).__name__} cannot be exported: {reason}')
