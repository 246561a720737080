"""The evaluator as an mmengine metric."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from mmdet.registry import METRICS
from mmengine.evaluator import BaseMetric
from mmengine.logging import print_log
from torch import Tensor

from mmped.annotations import Annotations, read_annotations
from mmped.annotations.record import Floats, ImageId, Ints, Range, from_corners
from mmped.errors import InputError
from mmped.evaluation import (
    Detections,
    Evaluation,
    evaluate,
    format_scores,
    get_protocol,
    write_detections,
)
from mmped.evaluation.coco_ap import coco_average_precision
from mmped.evaluation.protocols import FIGURES, ProtocolLike
from mmped.evaluation.submission import ENDINGS

PART_FIELDS = {'visible': 'visible_bboxes', 'head': 'head_bboxes'}


@dataclass
class Prediction:
    image_id: ImageId
    image_path: str
    size: tuple[float, float]  # width, height
    boxes: Floats
    scores: Floats
    labels: Ints
    parts: dict[str, Floats]  # 'visible' and 'head' boxes, where the model predicts them


@METRICS.register_module()
class PedMetric(BaseMetric):
    """MR⁻², AP and JI by a benchmark's protocol, against the original annotations.

    The keys `ped/mr`, `ped/ap` and `ped/ji` are the headline subset's, as fractions; other subsets
    have keys like `ped/All/mr`. An undefined figure is NaN.

    Args:
        protocol: A name, or a dict of changes to a `base` protocol.
        ann_file: The annotations, with their `format` and `reader` options. By default, those of
            the `PedDataset` that is scored.
        box: The kind of box to score; by default the dataset's. Where a model predicts it beside
            the full box, that prediction is the one scored.
        height, visibility: People outside these ranges are ignored in every subset.
        coco: Also report `coco_ap`, `coco_ap50` and so on, by pycocotools.
        outfile_prefix: Write `<prefix>.json` (COCO results), the benchmark's submission and plots.
        format_only: Write those detections and score nothing, for a test set without labels.
    """

    default_prefix = 'ped'

    def __init__(
        self,
        protocol: ProtocolLike = 'generic',
        ann_file: str | None = None,
        format: str | None = None,
        reader: Mapping[str, Any] | None = None,
        box: str | None = None,
        height: Range | None = None,
        visibility: Range | None = None,
        coco: bool = False,
        outfile_prefix: str | None = None,
        format_only: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        get_protocol(protocol)  # a mistake should not wait for the first validation
        if format_only and not outfile_prefix:
            raise InputError('PedMetric: format_only needs an outfile_prefix')
        self.protocol = protocol
        self.box, self.height, self.visibility = box, height, visibility
        self.coco = coco
        self.outfile_prefix, self.format_only = outfile_prefix, format_only
        self.evaluation: Evaluation | None = None  # the latest, on the main process
        self._record = read_annotations(ann_file, format, **reader or {}) if ann_file else None

    def process(self, data_batch: Any, data_samples: Sequence[dict]) -> None:
        for sample in data_samples:
            found = sample['pred_instances']
            height, width = sample.get('ori_shape', (np.nan, np.nan))[:2]
            prediction = Prediction(
                sample['img_id'],
                str(sample.get('img_path', '')),
                (width, height),
                _boxes(found['bboxes']),
                found['scores'].detach().cpu().double().numpy(),
                found['labels'].cpu().numpy(),
                {part: _boxes(found[key]) for part, key in PART_FIELDS.items() if key in found},
            )
            self.results.append(prediction)

    def compute_metrics(self, results: list[Prediction]) -> dict[str, float]:
        annotations, detections = self._gather(results)
        protocol = get_protocol(self.protocol, annotations.format)
        if self.outfile_prefix:
            for format in {'coco', protocol.submission}:
                path = self.outfile_prefix + ENDINGS[format]
                write_detections(path, annotations, detections, format)
        if self.format_only:
            return {}

        detections = detections.select(self._box_kind())
        self.evaluation = evaluation = evaluate(annotations, detections, protocol)
        print_log(format_scores({'': evaluation}), logger='current')
        if self.outfile_prefix:
            from mmped.visualization import plot_curves

            plot_curves({Path(self.outfile_prefix).name: evaluation}, f'{self.outfile_prefix}_')
        metrics = _figures(evaluation)
        if self.coco:
            metrics |= coco_average_precision(annotations, detections)
        return {key: np.nan if value is None else value for key, value in metrics.items()}

    def _origin(self) -> dict[str, Any]:
        return (self.dataset_meta or {}).get('annotations', {})

    def _box_kind(self) -> str:
        return self.box or self._origin().get('box') or 'full'

    def _annotations(self) -> Annotations:
        if self._record is None:
            if not (origin := self._origin()):
                raise InputError('PedMetric needs an ann_file, or a PedDataset with test_mode=True')
            options = origin.get('options') or {}
            self._record = read_annotations(origin['path'], origin.get('format'), **options)
        return self._record.select(self._box_kind(), self.height, self.visibility)

    def _gather(self, results: list[Prediction]) -> tuple[Annotations, Detections]:
        """The images that were seen, in the annotations' order, whatever order they came in."""
        annotations = self._annotations()
        positions = {name: image for image, name in enumerate(annotations.image_ids)}
        seen: dict[int, Prediction] = {}
        for result in results:
            if result.image_id not in positions:
                raise InputError(f'{annotations.source}: has no image {result.image_id!r}')
            # A sampler may repeat an image, but concatenated datasets may also share ids.
            earlier = seen.setdefault(positions[result.image_id], result)
            if earlier.image_path != result.image_path:
                raise InputError(
                    f'{earlier.image_path} and {result.image_path} share the id '
                    f'{result.image_id!r}; score one dataset at a time'
                )
        ordered = [seen[image] for image in sorted(seen)]
        detections = Detections.per_image(
            [each.boxes for each in ordered],
            [each.scores for each in ordered],
            [each.labels for each in ordered],
            source='predictions',
        )
        detections = replace(
            detections,
            labels=self._relabel(detections.labels, annotations),
            image_sizes=np.array([each.size for each in ordered], float).reshape(-1, 2),
            visible=_part_column(ordered, 'visible'),
            head=_part_column(ordered, 'head'),
        )
        return annotations.take_images(list(seen)), detections.take(detections.labels >= 0)

    def _relabel(self, labels: Ints, annotations: Annotations) -> Ints:
        """The model's labels as the annotations'; -1 for classes that they lack."""
        known = list(annotations.classes)
        names = list((self.dataset_meta or {}).get('classes') or ())
        if not set(names) & set(known):
            names = known
        table = np.array([known.index(name) if name in known else -1 for name in names] + [-1])
        return table[np.minimum(labels, len(names))]


def _boxes(corners: Tensor) -> Floats:
    return from_corners(corners.detach().cpu().double().numpy())


def _part_column(results: list[Prediction], part: str) -> Floats | None:
    if not any(part in each.parts for each in results):
        return None
    return np.vstack([each.parts.get(part, np.full_like(each.boxes, np.nan)) for each in results])


def _figures(evaluation: Evaluation) -> dict[str, float | None]:
    headline = evaluation.headline
    figures: dict[str, float | None] = {figure: getattr(headline, figure) for figure in FIGURES}
    for name, scores in list(evaluation.subsets.items())[1:]:
        figures[f'{name}/mr'] = scores.mr
    if len(headline.classes) > 1:
        for name, own in headline.classes.items():
            figures |= {f'{name}/{figure}': getattr(own, figure) for figure in FIGURES}
    return figures
