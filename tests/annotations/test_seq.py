import hashlib
import json

import pytest
from PIL import ExifTags, Image

from mmped.annotations.images import image_size, read_image
from mmped.annotations.seq import read_frame, read_index
from mmped.errors import InputError
from tests import native_files
from tests.reference import reference


@pytest.mark.reference
def test_real_videos():
    root = reference('evaluation')
    for name, expected in json.loads((root / 'expected.json').read_text())['formats'].items():
        index = read_index(root / name)
        assert index == (expected['width'], expected['height'], expected['frame_offsets'])
        frames = [read_frame(root / name, frame) for frame in range(expected['frames'])]
        assert [hashlib.md5(frame).hexdigest() for frame in frames] == expected['jpeg_md5']


@pytest.mark.parametrize('stamp', [8, 16])
@pytest.mark.parametrize('encoding', [(102, 'JPEG'), (1, 'PNG')])
def test_each_layout(tmp_path, stamp, encoding):
    native_files.seq(tmp_path / 'V000.seq', 10, stamp, encoding=encoding)
    frame = read_image(tmp_path / 'V000.seq#9')
    assert frame.shape == (48, 64, 3)
    assert frame[0, 0].tolist() == pytest.approx([36, 0, 0], abs=1)


def test_a_truncated_or_wrong_video(tmp_path):
    path = native_files.seq(tmp_path / 'V000.seq', 10)
    assert read_frame(path, 9)
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match='has no frame 9; it holds 9'):
        read_frame(path, 9)
    path.write_bytes(bytes(2000))
    with pytest.raises(InputError, match=r'not a \.seq video'):
        read_frame(path, 0)


def test_a_turned_photo_has_its_upright_size(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.new('RGB', (64, 48)).save(tmp_path / 'a.jpg', exif=exif)
    assert image_size(tmp_path / 'a.jpg') == read_image(tmp_path / 'a.jpg').shape[1::-1] == (48, 64)
