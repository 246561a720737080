"""The other evaluators, each used as its manual shows, for evaluation.py to time.

Usage: evaluation_peers.py PROTOCOL ANNOTATIONS DETECTIONS [--mmped]. Prints the headline MR⁻² and
the seconds spent after the imports, as JSON.
"""

import json
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

Scorer = Callable[[str, Path, Path], float]


def load_mmped() -> Scorer:
    from mmped.annotations import read_annotations
    from mmped.evaluation import evaluate, read_detections

    def score(protocol: str, labels: Path, found: Path) -> float:
        annotations = read_annotations(labels)
        evaluation = evaluate(annotations, read_detections(found, annotations), protocol)
        figures = [
            getattr(scores, figure)
            for scores in evaluation.subsets.values()
            for figure in evaluation.protocol.columns
        ]
        return figures[0]

    return score


def load_mmdet() -> Scorer:
    from mmdet.evaluation import CrowdHumanMetric

    def score(protocol: str, labels: Path, found: Path) -> float:
        results = []
        for record in map(json.loads, found.read_text().splitlines()):
            rows = [[*each['box'], each['score']] for each in record.pop('dtboxes')]
            boxes = np.array(rows, np.float32).reshape(-1, 5)
            boxes[:, 2:4] += boxes[:, :2]
            results.append((record, boxes))
        return CrowdHumanMetric(str(labels), num_ji_process=2).compute_metrics(results)['mMR']

    return score


def load_brambox() -> Scorer:
    import brambox
    import pandas

    from mmped.evaluation import PROTOCOLS

    warnings.simplefilter('ignore')

    def read_citypersons(labels: Path, found: Path) -> tuple[Any, Any]:
        people = brambox.io.load('anno_coco', labels, parse_image_names=False)
        # Its parser leaves out the two keys that define the subsets.
        extra = pandas.DataFrame(json.loads(labels.read_text())['annotations']).set_index('id')
        people['ignore'] = extra['ignore'][people['id']].to_numpy(bool)
        people['visibility'] = extra['vis_ratio'][people['id']].to_numpy()
        return people, brambox.io.load('det_coco', found, class_label_map=['pedestrian'])

    def read_caltech(labels: Path, found: Path) -> tuple[Any, Any]:
        people = brambox.io.load(
            'anno_dollar',
            f'{labels}/*.txt',
            lambda name: Path(name).stem,
            occluded_from_visible=True,
        )
        left, top = people['x_top_left'], people['y_top_left']
        outside = (left < 5) | (top < 5) | (left + people['width'] > 635)
        people['ignore'] = people['lost'] | outside | (top + people['height'] > 475)
        people['visibility'] = people['occluded'].where(people['occluded'] > 0, 1)
        people['class_label'] = 'person'
        videos = []
        for path in (path for path in sorted(found.glob('*/*.txt')) if path.stat().st_size):
            video = brambox.io.load('det_dollar', path, class_label='person')
            name = f'{path.parent.name}_{path.stem}'
            video['image'] = [f'{name}_I{int(frame) - 1:05d}' for frame in video['image']]
            videos.append(video)
        return people, pandas.concat(videos, ignore_index=True)

    def score(protocol: str, labels: Path, found: Path) -> float:
        read = read_caltech if protocol == 'caltech' else read_citypersons
        people, detections = read(labels, found)
        detections['image'] = pandas.Categorical(
            detections['image'], people['image'].cat.categories
        )
        figures = {}
        # Like mmped, it scores a subset that has two names once.
        for subset in dict.fromkeys(PROTOCOLS[protocol].subsets.values()):
            low, high = subset.height or (0, None)
            least, most = subset.visibility or (0, None)
            counted = people['height'].between(low, high or np.inf)
            counted &= people['visibility'].between(least, most or np.inf)
            if subset.occluded is not None:
                counted &= (people['visibility'] < 1) == subset.occluded
            if subset.typical_shape is not None:
                deviation = (people['width'] / people['height'] - 0.41).abs()
                counted &= (deviation < 0.1) == subset.typical_shape
            heights = (low or 0) / subset.expand, (high or np.inf) * subset.expand
            own = people.assign(ignore=people['ignore'] | ~counted)
            if ratio := PROTOCOLS[protocol].aspect_ratio:
                wider = (ratio * own['height'] - own['width']).where(~own['ignore'], 0)
                own['x_top_left'] -= wider / 2
                own['width'] += wider
            curve = brambox.stat.mr_fppi(
                detections[detections['height'].between(*heights, inclusive='left')],
                own,
                subset.overlap,
                ignore=True,
            )
            figures[subset] = brambox.stat.lamr(curve)
        return next(iter(figures.values()))

    return score


def main() -> None:
    protocol, labels, found, *flags = sys.argv[1:]
    peer = load_mmdet if protocol == 'crowdhuman' else load_brambox
    score = load_mmped() if flags == ['--mmped'] else peer()
    start = time.perf_counter()
    mr = score(protocol, Path(labels), Path(found))
    print(json.dumps({'mr': float(mr), 'seconds': time.perf_counter() - start}))


if __name__ == '__main__':
    main()
