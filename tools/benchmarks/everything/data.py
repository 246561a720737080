"""Opening datasets, loading from them, and scoring."""

import io
import json
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from mmdet.registry import DATASETS
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from mmped.annotations import crowd, read_annotations
from mmped.config import load_config
from mmped.evaluation import evaluate, read_detections
from mmped.trajectory import Forecast
from mmped.trajectory.metrics import score_forecasts
from mmped.trajectory.readers import build_source
from tools.benchmarks.everything import native
from tools.benchmarks.everything.timing import Case, Cases, Job

IMAGES = 100
CROP = (1280, 640)
# Each pair does the same to an image: colour, scale by 0.4 to 1.5, crop or pad, and flip.
JITTERS = {
    'brightness': (dict(type='RandomValueGain', prob=1), dict(type='YOLOXHSVRandomAug')),
    'photometric': (dict(type='PhotoMetricDistortion'), dict(type='PhotoMetricDistortion')),
}


def _built(settings: dict[str, Any]) -> Any:
    with redirect_stdout(io.StringIO()):  # pycocotools prints
        return DATASETS.build(settings)


def _stock_dataset(folder: Path, images: list) -> dict[str, Any]:
    where = dict(data_prefix=dict(img=str(folder)))
    labels = str(native.coco(folder, images))
    return dict(type='CocoDataset', ann_file=labels, metainfo=dict(classes=['person']), **where)


def opening(folder: Path) -> Cases:
    def boxes(write: native.Writer, size: int) -> tuple[Job, ...]:
        images, home = (
            native.random_boxes(IMAGES * size).tolist(),
            folder / f'{write.__name__}{size}',
        )
        ours = dict(type='PedDataset', ann_file=str(write(home, images)), format=write.__name__)
        stock = _stock_dataset(folder / f'stock{size}', images)
        if write is native.caltech:
            ours['reader'] = dict(step=1)  # type: ignore[assignment]
        if write is native.crowdhuman:
            stock.update(type='CrowdHumanDataset', data_root=str(home), ann_file=ours['ann_file'])
        return partial(_built, ours), partial(_built, stock)

    def tracks(write: native.Writer, cached: bool, size: int) -> tuple[Job, ...]:
        root = write(
            folder / f'{write.__name__}{size}', native.random_boxes(IMAGES * size).tolist()
        )
        source = dict(format=write.__name__, root=str(root))
        dataset = dict(type='SceneDataset', source=source, vectoriser=dict(layout='argoverse'))
        return (partial(_built, dataset) if cached else lambda: build_source(source).scenes(),)

    for write in native.BOX_FORMATS:
        stock = 'CrowdHumanDataset' if write is native.crowdhuman else 'CocoDataset'
        yield Case(write.__name__, stock, partial(boxes, write))
    for write in native.TRACK_FORMATS:
        yield Case(f'{write.__name__}, first time', '', partial(tracks, write, False))
        yield Case(f'{write.__name__}, cached', '', partial(tracks, write, True))


def _epoch(settings: dict[str, Any], samples: int) -> Job:
    dataset = _built(settings)

    def load() -> None:
        np.random.seed(0)
        for index in range(samples):
            dataset[index % len(dataset)]

    return load


def loading(folder: Path) -> Cases:
    def pictures(ending: str, jitter: str, loader: str, size: int) -> tuple[Job, ...]:
        width, height = (2048, 1024) if size > 1 else (648, 324)
        home, crop = folder / f'{ending}{size}', tuple(side * width // 2048 for side in CROP)
        if not home.exists():
            crowd.generate(home, crowd.CrowdSettings(images=1, size=(width, height)))
            image: Any = cv2.imread(str(next(home.glob('Images/*'))))
            # A camera's noise is what makes a file slow to decode.
            noise = np.random.default_rng(0).normal(0, 1.5, image.shape)
            cv2.imwrite(str(home / f'0.{ending}'), (image + noise).clip(0, 255).astype(np.uint8))
            (home / f'0.{ending}').replace(home / '0.jpg')  # decoders go by content
        stock = _stock_dataset(home, native.random_boxes(1).tolist())
        ours = dict(type='PedDataset', ann_file=stock['ann_file'], data_prefix=stock['data_prefix'])
        flip, own_jitter, stock_jitter = dict(type='RandomFlip', prob=0.5), *JITTERS[jitter]
        ours['pipeline'] = [
            dict(type=loader),
            dict(type='LoadPedAnnotations'),
            dict(type='RandomCropOrPaste', size=crop, min_width=0),
            own_jitter,
            flip,
            dict(type='PackPedInputs'),
        ]
        stock['pipeline'] = [
            dict(type='LoadImageFromFile'),
            dict(type='LoadAnnotations'),
            stock_jitter,
            dict(
                type='RandomResize', scale=(width, height), ratio_range=(0.4, 1.5), keep_ratio=True
            ),
            dict(type='RandomCrop', crop_size=crop, allow_negative_crop=True),
            dict(type='Pad', size=crop),
            flip,
            dict(type='PackDetInputs'),
        ]
        return _epoch(ours, 20), _epoch(stock, 20)

    def scenes(size: int) -> tuple[Job, ...]:
        dataset = load_config('laformer_quickstart').train_dataloader.dataset
        dataset.source.count = 25
        return (_epoch(dataset, 10 * size),)

    for ending, cached in (('jpg', ''), ('png', ''), ('png', ', cached')):
        loader = 'LoadImageFromCache' if cached else 'LoadImageFromFile'
        for jitter in JITTERS:
            jobs = partial(pictures, ending, jitter, loader)
            yield Case(f'{ending}, {jitter}{cached}', 'stock transforms', jobs)
    yield Case('junctions', '', scenes)


def scoring(folder: Path) -> Cases:
    def boxes(protocol: str, size: int) -> tuple[Job, ...]:
        people, random = native.random_boxes(IMAGES * size), np.random.default_rng(0)
        labels = native.coco(folder / f'scoring{size}', people.tolist())
        found = np.tile(people, (1, 3, 1)) + random.normal(0, 4, (len(people), 60, 4))
        results = labels.with_name('found.json')
        entries = [
            dict(image_id=image, category_id=1, bbox=box, score=random.random())
            for image, boxes in enumerate(found.round(1).tolist())
            for box in boxes
        ]
        results.write_text(json.dumps(entries))

        def ours() -> Any:
            truth = read_annotations(labels)
            scores = evaluate(truth, read_detections(results, truth), protocol)
            return [subset.as_dict() for subset in scores.subsets.values()]

        def stock() -> None:
            with redirect_stdout(io.StringIO()):
                truth = COCO(str(labels))
                scorer = COCOeval(truth, truth.loadRes(str(results)), 'bbox')
                scorer.params.iouThrs = np.array([0.5])
                scorer.evaluate()
                scorer.accumulate()

        return ours, stock

    def forecasts(size: int) -> tuple[Job, ...]:
        drawn = np.random.default_rng(0).normal(size=(1000 * size, 7, 30, 2))
        made = [Forecast('', '', 0.1, each[1:], np.ones(6), each[0], each[0]) for each in drawn]
        return (partial(score_forecasts, made, 'argoverse1'),)

    for protocol in ('generic', 'citypersons', 'caltech', 'crowdhuman'):
        yield Case(protocol, 'COCOeval at IoU 0.5', partial(boxes, protocol))
    yield Case('forecasts', '', forecasts)
