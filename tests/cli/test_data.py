import json

import numpy as np
import pytest
from PIL import Image

from mmped.cli import main
from tests import native_files
from tests.native_files import picture, write
from tests.reference import CHECKOUT


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(capsys, line, status=0):
    assert main(['data', *line.split()]) == status
    return capsys.readouterr().out


def test_check_reports_every_problem_at_once(tmp_path, capsys):
    path = native_files.coco(tmp_path)
    data = json.loads(path.read_text())
    faulty = [[5, 5, 0, 9], [700, 5, 9, 9], data['annotations'][0]['bbox']]
    data['annotations'] += [{'image_id': 20, 'category_id': 3, 'bbox': box} for box in faulty]
    data['images'] += [{'id': 30, 'file_name': 'gone.jpg'}, {'id': 40, 'file_name': 'cut.jpg'}]
    path.write_text(json.dumps(data))
    picture(tmp_path / '10.jpg', (320, 240))
    picture(tmp_path / '20.jpg')
    (tmp_path / 'cut.jpg').write_bytes((tmp_path / '20.jpg').read_bytes()[:-999])

    printed = run(capsys, 'check coco.json --decode', status=1)
    for problem in (
        '6 problems',
        'gone.jpg: no such image',
        'cut.jpg: damaged image',
        '10.jpg: 320x240, not 640x480',
        'without area:\n  image 20: box [5, 5, 0, 9]',
        'outside their image:\n  image 20: box [700, 5, 9, 9]',
        'labelled twice:\n  image 20: box [0, 10, 40, 100]',
    ):
        assert problem in printed


def test_a_generated_crowd_is_sound_and_can_be_plotted(tmp_path, capsys):
    run(capsys, 'generate crowd --images 2 --seed 3')
    assert '2 images' in run(capsys, 'check crowd/annotation.odgt')
    assert 'full, visible, head' in run(capsys, 'stats crowd/annotation.odgt --out plots')
    run(capsys, 'preview crowd/annotation.odgt --out plots --count 1')
    assert {path.name for path in tmp_path.glob('plots/*')} == {'statistics.png', 'sample_000.jpg'}


def test_stats(tmp_path, capsys):
    native_files.crowdhuman(tmp_path)
    printed = ' '.join(run(capsys, 'stats annotation.odgt --box visible').split())
    assert 'Images 3, 1 with nobody' in printed
    assert 'People 3, 1.0 an image, at most 2 Ignore regions 2' in printed
    assert 'Height median 50' in printed


@pytest.mark.parametrize('split', ['train', 'val'])
def test_a_config_is_previewed_through_its_pipeline(split, tmp_path, capsys):
    for part in ('Train', 'Test'):
        root = tmp_path / 'data' / 'INRIAPerson' / part
        native_files.pascal(root / 'annotations')
        picture(root / 'pos' / 'crop001.png')
    write(tmp_path / 'mine.py', f'_base_ = {str(CHECKOUT / "configs/_base_/datasets/inria.py")!r}')
    assert '1 images, 2 boxes, 0 problems' in run(capsys, f'check mine.py --split {split}')
    run(capsys, f'preview mine.py --split {split} --out seen')
    pixels = np.array(Image.open(tmp_path / 'seen' / 'sample_000.jpg'))
    assert pixels.shape == (800, 1067, 3)
    assert pixels[-1, 400].tolist() == pytest.approx([40, 80, 120], abs=3)
    lowest_green = np.flatnonzero((pixels[..., 1] > 160).any(axis=1))[-1]
    assert lowest_green == pytest.approx(110 * 800 / 480, abs=1.5)
