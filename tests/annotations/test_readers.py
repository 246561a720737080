"""Each format's class policy, and what each reader makes of files as people save them."""

import codecs
import gzip
import json
import re

import numpy as np
import pytest
import scipy.io
from numpy.testing import assert_allclose, assert_array_equal

from mmped import parsing
from mmped.annotations import READERS, read_annotations
from mmped.errors import InputError
from tests import native_files
from tests.reference import reference

TEXT = ['caltech_text', 'coco', 'crowdhuman', 'eurocity', 'mot', 'pascal', 'widerperson']


def read(format, folder, **options):
    return read_annotations(getattr(native_files, format)(folder), **options)


def content(record):
    """Each image's boxes, in no order."""
    columns = [record.full, record.visible, record.head, record.visibility, record.ignore]
    table = np.nan_to_num(np.column_stack([*columns, record.labels]), nan=-1)
    return {
        name: (record.file_names[image], sorted(table[record.rows(image)].tolist()))
        for image, name in enumerate(record.image_ids)
    }


def all_files(folder):
    return sorted(path for path in folder.rglob('*') if path.is_file())


@pytest.mark.parametrize('format', READERS)
def test_the_format_is_told_from_the_path_and_nothing_is_written(format, tmp_path):
    path = getattr(native_files, format)(tmp_path)
    before = all_files(tmp_path)
    assert read_annotations(path).format == format
    assert all_files(tmp_path) == before


def test_crowdhuman(tmp_path):
    record = read('crowdhuman', tmp_path)
    assert record.file_names == ['a,1.jpg', 'b,2.jpg', 'c,3.jpg']
    assert record.ignore.tolist() == [False, False, True, True, False]
    assert record.full[0].tolist() == [-5, 10, 40, 100]
    assert_array_equal(record.visibility, 0.5)
    assert np.isnan(record.head[1]).all()

    heads = record.select('head')
    assert heads.ignore.tolist() == [False, True, True, True, False]
    assert heads.full[1].tolist() == [110, 10, 20, 20]


def test_coco(tmp_path):
    record = read('coco', tmp_path)
    assert (record.classes, record.category_ids) == (('person', 'rider', 'mask'), (3, 7, 9))
    assert record.image_ids == [10, 20]
    assert record.ignore.tolist() == [False, True, False, False, False]
    assert_array_equal(record.visibility, [0.25, np.nan, np.nan, 0.5, np.nan])

    chosen = read('coco', tmp_path, classes=['rider', 'person'], ignore=['mask'])
    assert chosen.labels.tolist() == [1, 1, 0, 1, 0, 1]
    assert chosen.ignore.tolist() == [False, True, False, False, True, True]
    assert len(read('coco', tmp_path, classes='rider').full) == 1


def test_mot(tmp_path):
    record = read('mot', tmp_path)
    assert record.file_names[1:3] == ['new/img1/000002.jpg', 'old/img1/000001.jpg']
    assert record.image_index.tolist() == [0, 0, 1, 3]
    assert record.ignore.tolist() == [False, True, True, False]
    assert record.full[-1].tolist() == [30, 40, 20.5, 50]
    assert_array_equal(record.visibility, [0.5, 1, 1, np.nan])
    assert read_annotations(tmp_path / 'old').file_names == ['img1/000001.jpg', 'img1/000002.jpg']


@pytest.mark.parametrize('compressed', [False, True])
def test_citypersons(tmp_path, compressed):
    path = native_files.citypersons(tmp_path, compressed)
    record = read_annotations(path)
    assert record.image_ids == [1, 2]
    assert record.file_names[0] == 'ulm/ulm_1_leftImg8bit.png'
    assert np.flatnonzero(~record.ignore).tolist() == [1]
    assert_array_equal(record.visibility, 0.5)
    with_riders = read_annotations(path, people=['pedestrian', 'rider'])
    assert np.flatnonzero(~with_riders.ignore).tolist() == [1, 2]


def test_caltech(tmp_path):
    record = read('caltech', tmp_path)
    assert record.image_ids == ['set06_V000_I00029', 'set06_V000_I00059']
    assert record.file_names[0] == 'set06/V000.seq#29'
    assert record.ignore.tolist() == [False, False, True, True, True]
    assert record.visibility[:2].tolist() == [1, 0.5]
    assert record.occluded[:2].tolist() == [False, True]

    extracted = read('caltech', tmp_path, step=1, file_name='{set}/{video}/I{frame:05d}.jpg')
    assert (len(extracted), extracted.file_names[0]) == (60, 'set06/V000/I00000.jpg')


def test_caltech_never_mixes_its_splits_unasked(tmp_path):
    path = native_files.caltech(tmp_path, sets=(0, 1, 6))
    with pytest.raises(InputError, match='training and test sets'):
        read_annotations(path)
    assert len(read_annotations(path, sets='train')) == 4
    assert read_annotations(path, sets=[1]).image_ids[0] == 'set01_V000_I00029'
    with pytest.raises(InputError, match=r'has sets \[0, 1, 6\], not \[1, 2\]'):
        read_annotations(path, sets=[1, 2])


def test_caltech_text(tmp_path):
    record = read('caltech_text', tmp_path)
    assert len(record) == 2
    assert record.full[0].tolist() == [11, 20, 41, 100]
    assert record.visibility[:3].tolist() == [1, 0.5, 0]
    assert record.ignore.tolist() == [False, False, False, True, True, True]


def test_widerperson(tmp_path):
    record = read('widerperson', tmp_path)
    assert record.file_names == ['000040.jpg', '000041.jpg']
    assert record.full[0].tolist() == [100, 10, 40, 100]
    assert record.ignore.tolist() == [False, True, True, True, True]


def test_eurocity(tmp_path):
    record = read('eurocity', tmp_path)
    assert record.file_names == ['roma/roma_00001.png']
    assert record.ignore.tolist() == [False, False, True, True, True]
    assert record.visibility[:2].tolist() == [1, 0.4]


def test_pascal(tmp_path):
    record = read('pascal', tmp_path)
    assert record.file_names == ['pos/crop001.png']
    assert record.image_sizes.tolist() == [[640, 480]]
    assert record.full.tolist() == [[0, 10, 40, 100], [100, 10, 40, 100]]


def test_select_turns_people_out_of_range_into_regions(tmp_path):
    record = read('coco', tmp_path, classes=['person'])
    assert record.select(visibility=(0.5, None)).ignore.tolist() == [True, True, False]
    assert record.select(height=(0, 100)).ignore.tolist() == [False, True, False]
    assert record.select(height=(101, None)).ignore.all()
    visible = record.select('visible')
    assert visible.full[:, 3].tolist() == [25, 100, 100]
    assert visible.ignore.tolist() == [False, True, True]
    with pytest.raises(InputError, match='has no head boxes'):
        read('pascal', tmp_path).select('head')
    with pytest.raises(InputError, match='lower end first'):
        record.select(height=(100, 50))


def reverse_records(path, text):
    if path.suffix == '.json':
        data = json.loads(text)
        return json.dumps({k: v[::-1] if isinstance(v, list) else v for k, v in data.items()})
    lines = text.splitlines(keepends=True)
    header = 1 if path.suffix == '.ini' or path.name.endswith('.jpg.txt') else 0
    return ''.join(lines[:header] + lines[header:][::-1])


def separate_by(separator):
    def rewrite(path, text):
        is_table = path.suffix == '.txt' and 'PASCAL' not in text
        return re.sub('[ ,]', separator, text) if is_table else text

    return rewrite


def capital(label):
    return label[0].title()


REWRITES = {
    'bom': lambda path, text: '\ufeff' + text,
    'crlf': lambda path, text: text.replace('\n', '\r\n'),
    'blank lines': lambda path, text: '\n' + text.replace('\n', '\n \n'),
    'reordered': reverse_records,
    'commas': separate_by(', '),
    'blanks': separate_by(' \t'),
    'capitals': lambda path, text: re.sub(r'\b(person|pedestrian)\b(?!"\s*})', capital, text),
    'semicolons': separate_by(';'),
}


@pytest.mark.parametrize('format', TEXT)
@pytest.mark.parametrize('rewrite', REWRITES)
def test_files_as_people_save_them(format, rewrite, tmp_path):
    path = getattr(native_files, format)(tmp_path)
    clean = content(read_annotations(path))
    for file in all_files(tmp_path):
        file.write_bytes(REWRITES[rewrite](file, file.read_text()).encode())
    assert content(read_annotations(path)) == clean


@pytest.mark.parametrize('format', TEXT)
def test_a_truncated_file_is_named_with_its_line(format, tmp_path):
    path = getattr(native_files, format)(tmp_path)
    file = max(
        (f for f in all_files(tmp_path) if f.suffix != '.ini'), key=lambda f: f.stat().st_size
    )
    text = file.read_text()[:-7]
    file.write_text(text)
    line = len(text.rstrip().splitlines())
    with pytest.raises(InputError, match=re.escape(f'{file}: line {line}: ')):
        read_annotations(path)


@pytest.mark.parametrize('format', READERS)
@pytest.mark.parametrize('wrong', [b'<html>\nNot found\n', bytes(range(256)), codecs.BOM_UTF16_LE])
def test_a_wrong_file_is_named(format, wrong, tmp_path):
    path = getattr(native_files, format)(tmp_path)
    for file in all_files(tmp_path):
        file.write_bytes(wrong)
    with pytest.raises(InputError, match=re.escape(str(tmp_path))) as caught:
        read_annotations(path, format)
    assert '\n' not in str(caught.value)


@pytest.mark.parametrize(
    ('row', 'cause'),
    [
        ('1,1,11,,40,100,1,-1,-1,-1', 'an empty value'),
        ('1\t1\t11,5\t21\t40\t100', 'a decimal comma'),
    ],
)
def test_shifted_columns_are_refused(row, cause, tmp_path):
    native_files.write(native_files.mot(tmp_path) / 'old' / 'gt' / 'gt.txt', row)
    with pytest.raises(InputError, match=f'line 1: {cause}'):
        read_annotations(tmp_path)


def test_a_damaged_matlab_file_is_named(tmp_path):
    path = native_files.citypersons(tmp_path, compressed=False)
    whole = path.read_bytes()
    for length in range(0, len(whole), 37):
        path.write_bytes(whole[:length])
        with pytest.raises(InputError, match=path.name):
            read_annotations(path)


def test_gzip_and_the_size_limit(tmp_path, monkeypatch):
    path = native_files.crowdhuman(tmp_path)
    zipped = tmp_path / 'annotation.odgt.gz'
    zipped.write_bytes(gzip.compress(path.read_bytes()))
    assert content(read_annotations(zipped)) == content(read_annotations(path))
    monkeypatch.setattr(parsing, 'MAX_BYTES', zipped.stat().st_size + 1)
    for large in (path, zipped):
        with pytest.raises(InputError, match='larger than the limit'):
            read_annotations(large)


@pytest.mark.parametrize(
    ('format', 'options', 'message'),
    [
        ('crowdhuman', {'step': 3}, "no option 'step'"),
        ('coco', {'classes': ['people']}, "no class 'people'; it has person, rider, mask"),
        ('caltech', {'step': 0}, 'step must be'),
        ('caltech', {'file_name': '{image}.jpg'}, 'may use only'),
    ],
)
def test_wrong_options(format, options, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(format, tmp_path, **options)


def test_an_image_listed_twice(tmp_path):
    path = native_files.crowdhuman(tmp_path)
    path.write_text(path.read_text() * 2)
    with pytest.raises(InputError, match="'a,1' is listed twice"):
        read_annotations(path)


@pytest.mark.reference
def test_mot_equals_its_coco_copy():
    root = reference('images/mot')
    for path in sorted(root.glob('annotations/*.json')):
        copy, native = read_annotations(path), read_annotations(root / path.stem)
        expected = dict(content(copy).values())
        assert len(native) == len(copy)
        for name, rows in content(native).values():
            assert_allclose(rows, expected[f'{path.stem}/{name}'], atol=0.0051)


@pytest.mark.reference
def test_citypersons_equals_scipy():
    for path in sorted(reference('evaluation/citypersons').glob('*.mat')):
        images = scipy.io.loadmat(path)[f'{path.stem}_aligned'][0]
        rows = np.vstack([image['bbs'][0, 0].reshape(-1, 10) for image in images])
        record = read_annotations(path)
        assert len(record) == len(images)
        assert_array_equal(np.hstack([record.full, record.visible]), np.delete(rows, [0, 5], 1))


@pytest.mark.reference
def test_real_samples_of_the_text_formats():
    folder = reference('evaluation/formats')
    for path in folder.glob('*.txt'):
        rows = [line.split()[1:5] for line in path.read_text().splitlines()[1:]]
        assert_array_equal(read_annotations(path).full, np.array(rows, float))
    for path in folder.glob('*.odgt'):
        bodies = json.loads(path.read_text())['gtboxes']
        assert read_annotations(path).visible.tolist() == [body['vbox'] for body in bodies]
