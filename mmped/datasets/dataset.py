"""MMDetection's view of any annotation format that mmped reads."""

from pathlib import Path
from typing import Any

import numpy as np
from mmdet.datasets import BaseDetDataset
from mmdet.registry import DATASETS
from mmengine.logging import print_log

from mmped.annotations import read_annotations
from mmped.annotations.record import Range
from mmped.errors import InputError


@DATASETS.register_module()
class PedDataset(BaseDetDataset):
    """People and ignore regions, from a native annotation file. Opening it decodes no image.

    Images are looked for under ``data_prefix['img']``, itself relative to ``data_root``.

    Args:
        format: of ``ann_file``; by default it is told from the path.
        reader: options for that format's reader.
        box: which box to detect: ``'full'``, ``'visible'`` or ``'head'``.
        height: in pixels; people outside this range become ignore regions.
        visibility: likewise, for the visible share of the body.
        filter_cfg: ``filter_empty_gt=True`` leaves images with nobody out of training, and
            ``only_empty_gt=True`` all others.
    """

    def __init__(
        self,
        ann_file: str,
        format: str | None = None,
        reader: dict[str, Any] | None = None,
        box: str = 'full',
        height: Range | None = None,
        visibility: Range | None = None,
        data_prefix: dict[str, str] | None = None,
        **kwargs: Any,
    ) -> None:
        self.format = format
        self.reader = dict(reader or {})
        self.selection: dict[str, Any] = dict(box=box, height=height, visibility=visibility)
        # The boxes are in arrays, which workers share; packing the rest would cost most of opening.
        kwargs.setdefault('serialize_data', False)
        super().__init__(ann_file=ann_file, data_prefix=data_prefix or dict(img=''), **kwargs)

    @property
    def metainfo(self) -> dict[str, Any]:
        # The classes come from the file, and wrappers ask for them before they initialise it.
        self.full_init()
        return super().metainfo

    def load_data_list(self) -> list[dict[str, Any]]:
        record = read_annotations(self.ann_file, self.format, **self.reader)
        self.annotations = record = record.select(**self.selection)
        # Tells PedMetric where the untransformed labels are. Training sets leave it out, since
        # ConcatDataset joins only those whose metainfo is equal.
        if self.test_mode:
            origin = dict(path=str(self.ann_file), format=self.format, options=self.reader)
            self._metainfo['annotations'] = dict(origin, box=self.selection['box'])
        self._metainfo['classes'] = record.classes
        ignored = int(record.ignore.sum())
        print_log(
            f'{self.ann_file}: {len(record)} images, {len(record.ignore) - ignored} people, '
            f'{ignored} ignore regions',
            logger='current',
        )
        folder = self.data_prefix['img']
        return [
            dict(img_id=image_id, img_path=str(Path(folder, name)), position=position)
            for position, (image_id, name) in enumerate(
                zip(record.image_ids, record.file_names, strict=True)
            )
        ]

    def filter_data(self) -> list[dict[str, Any]]:
        record, kept = self.annotations, self.data_list
        filters = {} if self.test_mode else self.filter_cfg or {}
        peopled = set(record.image_index[~record.ignore].tolist())
        if filters.get('filter_empty_gt'):
            kept = [info for info in kept if info['position'] in peopled]
        if filters.get('only_empty_gt'):
            kept = [info for info in kept if info['position'] not in peopled]
        if not kept:
            raise InputError(f'{self.ann_file}: no image is left to use')
        return kept

    def get_data_info(self, idx: int) -> dict[str, Any]:
        info = super().get_data_info(idx)
        record, rows = self.annotations, self.annotations.rows(info['position'])
        boxes = np.stack([record.full[rows], record.visible[rows], record.head[rows]], axis=1)
        boxes[..., 2:] += boxes[..., :2]
        columns = (boxes.tolist(), record.labels[rows].tolist(), record.ignore[rows].tolist())
        info['instances'] = [
            dict(bbox=full, vbox=visible, hbox=head, bbox_label=label, ignore_flag=int(ignore))
            for (full, visible, head), label, ignore in zip(*columns, strict=True)
        ]
        if record.keypoints is not None:
            info['keypoints'] = record.keypoints[rows]
        # Samplers group images by shape; where the format gives none, they form one group.
        info['width'], info['height'] = map(
            int, np.nan_to_num(record.image_sizes[info['position']])
        )
        return info


def leaf_datasets(dataset: Any) -> list[Any]:
    """The datasets inside any wrappers."""
    if hasattr(dataset, 'datasets'):
        return [leaf for inner in dataset.datasets for leaf in leaf_datasets(inner)]
    return leaf_datasets(dataset.dataset) if hasattr(dataset, 'dataset') else [dataset]
