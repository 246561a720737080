import json

import numpy as np
import pytest
import torch
from mmdet.evaluation import CocoMetric

from mmped.annotations import read_annotations
from mmped.annotations.record import to_corners
from mmped.cli import main
from mmped.engine.metric import PedMetric
from mmped.errors import InputError
from mmped.evaluation import evaluate, read_detections
from tests import native_files
from tests.reference import reference


def sample(name, boxes, scores, labels=None):
    corners = to_corners(np.array(boxes, float).reshape(-1, 4))
    found = {
        'bboxes': torch.tensor(corners),
        'scores': torch.tensor(scores),
        'labels': torch.tensor([0] * len(scores) if labels is None else labels, dtype=torch.long),
    }
    return {'img_id': name, 'img_path': str(name), 'ori_shape': (480, 640), 'pred_instances': found}


def run(metric, samples, meta=None):
    metric.dataset_meta = meta
    metric.process(None, samples)
    return metric.evaluate(len(samples))


# The equal scores make the official figures depend on the order of the images.
SAMPLES = [
    sample('a,1', [[-5, 10, 40, 100], [500, 10, 40, 100]], [0.5, 0.5]),
    sample('b,2', [[400, 10, 40, 100]], [0.5]),
    sample('c,3', [], []),
]


def test_it_equals_the_files_it_writes_in_any_order(tmp_path):
    path = native_files.crowdhuman(tmp_path)
    metric = PedMetric('crowdhuman', str(path), outfile_prefix=str(tmp_path / 'out' / 'run'))
    figures = run(metric, SAMPLES)
    assert run(PedMetric('crowdhuman', str(path)), SAMPLES[::-1] + SAMPLES[:1]) == figures
    annotations = read_annotations(path)
    for name in ('run.json', 'run.jsonl'):
        found = read_detections(tmp_path / 'out' / name, annotations)
        scores = evaluate(annotations, found, 'crowdhuman').headline
        assert figures == {'ped/mr': scores.mr, 'ped/ap': scores.ap, 'ped/ji': scores.ji}
    assert len(list(tmp_path.glob('out/run_*.png'))) == 2


def test_visible_and_head_boxes_reach_the_files(tmp_path):
    two = sample('a,1', [[0, 0, 40, 100], [50, 0, 40, 100]], [0.9, 0.8])
    two['pred_instances'].update(
        visible_bboxes=torch.tensor([[0, 0, 40, 50], [60, 0, 90, 100]]),
        head_bboxes=torch.tensor([[14, 5, 26, 20], [torch.nan] * 4]),
    )
    path, prefix = native_files.crowdhuman(tmp_path), tmp_path / 'run'
    run(PedMetric('crowdhuman', str(path), outfile_prefix=str(prefix)), [SAMPLES[1], two])
    coco = json.loads(prefix.with_suffix('.json').read_text())
    first_image = json.loads(prefix.with_suffix('.jsonl').read_text().splitlines()[0])
    for records in (coco[:2], first_image['dtboxes']):
        assert [own['vbox'] for own in records] == [[0, 0, 40, 50], [60, 0, 30, 100]]
        assert [own.get('hbox') for own in records] == [[14, 5, 12, 15], None]
    assert not coco[2].keys() & {'vbox', 'hbox'}
    assert len(read_detections(prefix.with_suffix('.json'), read_annotations(path))) == 3


def test_a_head_that_is_predicted_beside_the_body_is_the_one_scored(tmp_path, capsys):
    found = sample('b,2', [[400, 10, 40, 100], [0, 0, 40, 100]], [0.8, 0.9])
    found['pred_instances']['head_bboxes'] = torch.tensor([[410, 10, 430, 30], [torch.nan] * 4])
    path, prefix = str(native_files.crowdhuman(tmp_path)), str(tmp_path / 'run')
    metric = PedMetric('crowdhuman', path, box='head', outfile_prefix=prefix)
    assert run(metric, [found])['ped/ji'] == pytest.approx(1)
    capsys.readouterr()
    files = f'{prefix}.json', f'{prefix}.jsonl'
    assert main(['eval', 'generic', path, *files, '--box', 'head', '--json']) == 0
    scored = [own['subsets']['All'] for own in json.loads(capsys.readouterr().out)]
    assert [(own['tp'], own['fp']) for own in scored] == [(1, 0), (1, 0)]


def test_it_follows_the_dataset_and_scores_the_images_seen(tmp_path):
    meta = {'annotations': {'path': native_files.crowdhuman(tmp_path), 'box': 'head'}}
    heads = [sample('b,2', [[410, 10, 20, 20]], [0.9])]
    assert run(PedMetric(), heads, meta) == {'ped/mr': 0, 'ped/ap': 1, 'ped/ji': 1}
    assert run(PedMetric(box='full'), heads, meta)['ped/mr'] == 1
    figures = run(PedMetric('citypersons', box='full'), SAMPLES[1:2], meta)
    assert np.isnan(figures['ped/mr'])
    assert figures['ped/Reasonable_occ=heavy/mr'] == 0


def test_labels_go_by_the_datasets_class_names(tmp_path):
    metric = PedMetric(ann_file=str(native_files.coco(tmp_path)))
    found = [sample(10, [[300, 10, 40, 100], [100, 10, 40, 100]], [0.9, 0.9], [1, 0])]
    figures = run(metric, found, {'classes': ('dog', 'rider', 'person')})
    assert (figures['ped/rider/ap'], figures['ped/person/ap'], figures['ped/ap']) == (1, 0, 0.5)


@pytest.mark.parametrize(
    ('samples', 'message'),
    [
        ([sample('z', [], [])], "has no image 'z'"),
        ([sample('a,1', [[0, 0, 1, 1]], [float('nan')])], "image 'a,1'.*NaN"),
        ([SAMPLES[0], {**SAMPLES[0], 'img_path': 'other'}], 'share the id'),
    ],
)
def test_bad_predictions(samples, message, tmp_path):
    with pytest.raises(InputError, match=message):
        run(PedMetric(ann_file=str(native_files.crowdhuman(tmp_path))), samples)


@pytest.mark.reference
def test_coco_ap50_equals_mmdetections():
    path = min(reference('images/mot/annotations').glob('*.json'), key=lambda p: p.stat().st_size)
    record, random = read_annotations(path), np.random.default_rng(0)
    samples = []
    for image, name in enumerate(record.image_ids):
        boxes = record.full[record.rows(image)]
        moved = boxes + random.normal(0, 0.15, boxes.shape) * boxes[:, 2:3] * [1, 1, 0, 0]
        samples.append(sample(name, moved, random.random(len(boxes)).tolist()))
    meta = {'classes': [each['name'] for each in json.loads(path.read_text())['categories']]}
    stock = run(CocoMetric(str(path)), samples, meta)
    ours = run(PedMetric(ann_file=str(path), coco=True), samples, meta)
    assert 0.1 < ours['ped/coco_ap50'] < 1
    assert round(ours['ped/coco_ap50'], 3) == stock['coco/bbox_mAP_50']
