import json
import sys

import pytest

from mmped.cli import main
from tests import native_files
from tests.processes import python
from tests.reference import CHECKOUT


@pytest.mark.skipif(sys.platform != 'linux', reason='caps memory as only Linux does')
@pytest.mark.parametrize('cases', [100, pytest.param(2000, marks=pytest.mark.slow)])
def test_no_damaged_file_hangs_a_parser_exhausts_memory_or_gives_a_traceback(tmp_path, cases):
    assert python('-m', 'tests.fuzzing', tmp_path, cases, cwd=CHECKOUT).stdout == ''


def test_names_in_an_annotation_file_write_nothing_outside_the_output_folder(tmp_path):
    data, out = tmp_path / 'a' / 'data', tmp_path / 'a' / 'b' / 'out'
    names = ['../../escaped.jpg', str(tmp_path / 'absolute.jpg')]
    labels = json.loads(native_files.coco(data).read_text())
    for image, name in zip(labels['images'], names, strict=True):
        image['file_name'] = name
        native_files.picture(data / name)
    labels['categories'][0]['name'] = '../../rider'
    native_files.write(data / 'coco.json', json.dumps(labels))
    found = [dict(image_id=20, category_id=3, bbox=[300, 300, 40, 100], score=0.9)]
    native_files.write(data / 'found.json', json.dumps(found))

    def others():
        files = [path for path in tmp_path.rglob('*') if path.is_file()]
        return {path: path.read_bytes() for path in files if out not in path.parents}

    before, source, where = others(), str(data / 'coco.json'), ['--images', str(data)]
    assert main(['data', 'preview', source, *where, '--out', str(out)]) == 0
    scoring = ['eval', 'generic', source, str(data / 'found.json'), '--errors', *where]
    assert main([*scoring, '--out', str(out), '--export', str(out)]) == 0
    assert others() == before
    assert len(list(out.glob('*.jpg'))) > 2
