import json
import subprocess
import sys

import pytest
from PIL import Image

from mmped.cli import main
from mmped.evaluation import PROTOCOLS
from tests import native_files
from tests.native_files import write


@pytest.fixture
def crowd(tmp_path, monkeypatch):
    """Three people, a detector that finds them all, and one that finds the first."""
    monkeypatch.chdir(tmp_path)
    native_files.crowdhuman(tmp_path)
    people = [('a,1', -5), ('a,1', 100), ('b,2', 400)]
    results = [{'image_id': name, 'bbox': [x, 10, 40, 100], 'score': 0.9} for name, x in people]
    write(tmp_path / 'all.json', json.dumps(results))
    write(tmp_path / 'one.json', json.dumps(results[:1]))
    return tmp_path


def add_images(folder):
    for name in ('a,1', 'b,2', 'c,3'):
        native_files.picture(folder / 'Images' / f'{name}.jpg')


def run(capsys, line):
    assert main(['eval', *line.split()]) == 0
    printed = capsys.readouterr().out
    return json.loads(printed) if '--json' in line else printed


def test_detectors_side_by_side(crowd, capsys):
    title, names, _, row = run(capsys, 'generic annotation.odgt all.json one.json').splitlines()
    assert title.startswith('Protocol generic, 3 images of annotation.odgt')
    assert names.split() == ['all', 'one']
    assert ' '.join(row.split()) == 'All everybody 3 0.00 100.00 100.00 66.67 33.33 25.00'


def test_everything_at_once(crowd, capsys):
    add_images(crowd)
    line = 'crowdhuman annotation.odgt all.json one.json --errors --bootstrap --resamples 20 --coco'
    printed = run(capsys, f'{line} --names $a^$ _b --out plots --export sent')
    assert all(word in printed for word in ('behind people', '95% interval', 'coco_ap50'))
    pictures = sorted(crowd.glob('plots/*'))
    assert [path.stem for path in pictures][2:] == ['miss_rate', 'precision_recall']
    assert all(Image.open(path).width > 500 for path in pictures)

    first, second = run(capsys, f'{line} --json')
    assert (first['detections'], first['coco_ap50']) == ('all.json', pytest.approx(1))
    assert second['subsets']['All']['against_first']['difference'] == pytest.approx(2 / 3)
    [exported] = run(capsys, 'crowdhuman annotation.odgt sent/_b.jsonl --json')
    assert exported['subsets']['All'].items() <= second['subsets']['All'].items()


def test_own_subsets_and_rules(crowd, capsys):
    line = 'citypersons annotation.odgt one.json --json --subset Half:visibility=..0.5'
    [record] = run(capsys, f'{line} --subset Reasonable')
    assert {name: each['n_gt'] for name, each in record['subsets'].items()} == {
        'Half': 3,
        'Reasonable': 0,
    }
    assert record['subsets']['Reasonable']['mr'] is None
    [record] = run(capsys, f'{line} --rule bounds=0,0,640,480')
    assert record['subsets']['Half']['n_gt'] == 2
    write(crowd / 'mine.json', json.dumps({'name': 'mine', 'subsets': {'Loose': {'overlap': 0.3}}}))
    assert 'IoU 0.3' in run(capsys, 'mine.json annotation.odgt one.json')


def test_caltech_scores_its_test_sets_by_the_annotations_rules(crowd, capsys):
    native_files.caltech(crowd, sets=(0, 6))
    native_files.caltech_text(crowd / 'text')
    write(crowd / 'res' / 'set06' / 'V000.txt', '30,10.5,20,41,100,1\n')
    for labels, protocol in (('annotations', 'caltech'), ('text', 'caltech_new')):
        [record] = run(capsys, f'caltech {labels} res --json')
        assert record['protocol'] == protocol
        assert list(record['subsets']) == list(PROTOCOLS['caltech'].subsets)
        assert record['subsets']['All']['mr'] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ('line', 'message'),
    [
        ('kitti annotation.odgt one.json', "unknown protocol 'kitti'"),
        ('generic missing.odgt one.json', 'missing.odgt: no such file'),
        ('generic one.json annotation.odgt', 'one.json: Expected `object`, got `array`'),
        ('generic annotation.odgt annotation.odgt', 'line 1: Object missing required field'),
        ('generic annotation.odgt one.json --subset Tall', "no subset 'Tall'"),
        ('generic annotation.odgt one.json --export .', 'one.json: exists already'),
        ('crowdhuman annotation.odgt one.json', 'neither file gives its size'),
    ],
)
def test_a_mistake_gets_one_line(line, message, crowd, capsys):
    assert main(['eval', *line.split()]) == 1
    printed = capsys.readouterr()
    assert message in printed.err
    assert (printed.out, printed.err.count('\n')) == ('', 1)


def test_it_runs_without_the_training_stack(crowd):
    add_images(crowd)
    script = (
        'import sys\n'
        "sys.modules.update(dict.fromkeys('torch mmengine mmcv mmdet cv2 scipy'.split()))\n"
        'from mmped.cli import main\n'
        'sys.exit(main())'
    )
    line = 'eval crowdhuman annotation.odgt one.json --errors --coco --out plots'
    subprocess.run([sys.executable, '-c', script, *line.split()], check=True)
    assert len(list(crowd.glob('plots/*'))) == 3
