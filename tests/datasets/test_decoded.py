import numpy as np
from mmcv.transforms import LoadImageFromFile
from PIL import Image

from mmped.datasets import LoadImageFromCache, decoded
from tests.detectors import noise


def picture(path, height):
    Image.fromarray(noise(height, 30)).save(path)
    return dict(img_path=str(path))


def test_it_gives_what_the_file_holds_and_decodes_it_once(tmp_path, monkeypatch):
    monkeypatch.setattr(decoded, 'SPARE_BYTES', 0)
    sample = picture(tmp_path / 'a.png', 20)
    for options, edited in [({}, False), (dict(color_type='grayscale'), False), ({}, True)]:
        if edited:
            picture(tmp_path / 'a.png', 21)
        load = LoadImageFromCache(str(tmp_path / 'copies'), **options)
        expected = LoadImageFromFile(**options)(dict(sample))
        np.testing.assert_equal(load(dict(sample)), expected)
        with monkeypatch.context() as patch:
            patch.delattr('mmcv.imfrombytes')
            load(dict(sample))['img'][:] = 0  # as some transforms do
            np.testing.assert_equal(load(dict(sample)), expected)
    assert [path.suffix for path in (tmp_path / 'copies').iterdir()] == ['.npy'] * 3


def test_it_leaves_a_filling_disk_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(decoded, 'SPARE_BYTES', 2**70)
    loaded = LoadImageFromCache(str(tmp_path / 'copies'))(picture(tmp_path / 'a.png', 20))
    assert loaded['ori_shape'] == (20, 30)
    assert not any((tmp_path / 'copies').iterdir())
