import json

import numpy as np
import pytest

from mmped.annotations import read_annotations
from mmped.errors import InputError
from mmped.evaluation import Detections, evaluate, read_detections, write_detections
from tests import native_files
from tests.native_files import write

BOXES = [[[10.25, 20, 41, 100], [1 / 3, 5, 41, 100]], [[300, 20, 41, 100]]]
SCORES = [[0.9, -0.5], [0.7]]
FORMATS = ['coco', 'crowdhuman', 'caltech']


@pytest.fixture
def frames(tmp_path):
    return read_annotations(native_files.caltech(tmp_path))


def rows(found):
    return sorted(np.column_stack([found.image_index, found.boxes, found.scores]).tolist())


def result(image, category=3, **more):
    return {
        'image_id': image,
        'category_id': category,
        'bbox': [100, 10, 40, 100],
        'score': 1,
        **more,
    }


def read_coco(folder, results, **options):
    annotations = read_annotations(native_files.coco(folder), **options)
    return annotations, read_detections(write(folder / 'dt.json', json.dumps(results)), annotations)


@pytest.mark.parametrize('format', FORMATS)
@pytest.mark.parametrize('untidy', [False, True])
def test_a_submission_reads_back_exactly(format, untidy, frames, tmp_path):
    path, found = tmp_path / 'out', Detections.per_image(BOXES, SCORES)
    write_detections(path, frames, found, format)
    file = path / 'set06' / 'V000.txt' if format == 'caltech' else path
    if untidy:
        text = '\r\n\r\n'.join(file.read_text().splitlines()[::-1])
        file.write_bytes(('\ufeff\n' + text.replace(',', ' ' if path.is_dir() else ', ')).encode())
    elif format == 'caltech':
        assert file.read_text().startswith('30,10.25,20.0,41.0,100.0,0.9\n')
    assert rows(read_detections(path, frames)) == rows(found)


@pytest.mark.parametrize('format', FORMATS)
def test_a_truncated_file_is_named_with_its_line(format, frames, tmp_path):
    path = tmp_path / 'out'
    write_detections(path, frames, Detections.per_image(BOXES, SCORES), format)
    file = path / 'set06' / 'V000.txt' if format == 'caltech' else path
    file.write_text(file.read_text()[:-12])
    with pytest.raises(InputError, match=rf'{file.name}: line {FORMATS.index(format) + 1}: '):
        read_detections(path, frames)


def test_mmdetections_list_of_crowdhuman_records(frames, tmp_path):
    record = {'ID': frames.image_ids[1], 'dtboxes': [{'box': [1, 2, 3, 4], 'score': 0.5}]}
    found = read_detections(write(tmp_path / 'dt.json', json.dumps([record])), frames)
    assert rows(found) == [[1, 1, 2, 3, 4, 0.5]]


def test_classes_are_scored_apart(tmp_path):
    results = [result(10), result('10', 7), result(20, 55)]
    annotations, found = read_coco(tmp_path, results, classes=['person', 'rider'])
    scores = evaluate(annotations, found).headline
    assert (scores.classes['person'].ap, scores.classes['rider'].ap, scores.ap) == (0.5, 0, 0.25)


def test_file_names_outrank_ids(tmp_path):
    _, found = read_coco(tmp_path, [result(10, file_name='C:\\photos\\20.jpg')])
    assert found.image_index.tolist() == [1]


@pytest.mark.parametrize(
    ('results', 'message'),
    [
        ([result(10), result(30)], 'record 2: unknown image 30'),
        ([result(10, file_name='30.jpg')], r"record 1: unknown image '30\.jpg'"),
        ([result(10, 0)], 'record 1: category 0, but .* has 3, 7, 9'),
        ([result(20, score=float('nan'))], 'NaN or infinite in {"image_id": 20'),
        ([result(10, bbox=[1, 2, 3])], r'length 4.*\$\[0\]\.bbox'),
        ([result(10, bbox=[100, 10, 140, 110])], r'image 10, box \[100, 10, 140, 110\].*x2, y2'),
    ],
)
def test_bad_coco_results(results, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read_coco(tmp_path, results)


@pytest.mark.parametrize(
    ('name', 'text', 'message'),
    [
        ('set06/V001.txt', '30,1,2,3,4,1', 'no such video'),
        ('set00/V000.txt', '30,1,2,3,4,1', 'holds no result file'),
        ('set06/V000.txt', '29,1,2,3,4,1\n59,1,2,3,4,1', 'line 1: frames count from 1, not from 0'),
        ('set06/V000.txt', '30,1,2,3,4,1\n90,1,2,3,4,1', 'line 2: the video has no such frame'),
        ('set06/V000.txt', '30,1,2,3,4,nan', "line 1: 'nan' is not a finite number"),
        ('set06/V000.txt', '30;1,5;2;3;4', 'use decimal points'),
    ],
)
def test_bad_caltech_results(name, text, message, frames, tmp_path):
    write(tmp_path / 'res' / name, text)
    with pytest.raises(InputError, match=message):
        read_detections(tmp_path / 'res', frames)
