import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mmped.datasets import RandomCropOrPaste, RandomValueGain


def scene(*boxes, size=(200, 160), ignore=None):
    image = np.zeros((*size[::-1], 3), np.uint8)
    for x1, y1, x2, y2 in boxes[:1]:
        image[y1:y2, x1:x2] = 255
    return dict(
        img=image,
        gt_bboxes=np.array(boxes, np.float32).reshape(-1, 4),
        gt_bboxes_labels=np.arange(len(boxes)),
        gt_ignore_flags=np.array(ignore or [False] * len(boxes), bool),
    )


@given(st.integers(0, 1000))
def test_the_box_stays_on_its_pixels(seed):
    np.random.seed(seed)
    out = RandomCropOrPaste((128, 96), min_width=0)(scene([120, 30, 144, 80]))
    assert out['img'].shape[:2] == out['img_shape'] == (96, 128)
    ys, xs = np.nonzero(out['img'][..., 0] > 127)
    drawn = [xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]
    np.testing.assert_allclose(out['gt_bboxes'], [drawn], atol=0.55)


@pytest.mark.parametrize('clip', [True, False])
def test_people_who_lose_too_much_become_ignore_regions(clip):
    # The crop has no room to slide: the boxes leave the image itself.
    boxes = [
        [10, 10, 40, 80],
        [-10, 0, 30, 80],
        [-30, 0, 20, 80],
        [50, 0, 60, 30],
        [210, 0, 240, 80],
    ]
    out = RandomCropOrPaste((200, 160), (1, 1), clip=clip)(scene(*boxes))
    assert out['gt_bboxes_labels'].tolist() == [0, 1, 2, 3]
    assert out['gt_ignore_flags'].tolist() == [False, False, True, True]
    assert out['gt_bboxes'][1, 0] == (0 if clip else -10)


def test_the_crop_follows_a_person_and_not_an_ignore_region():
    for seed in range(5):
        np.random.seed(seed)
        sample = scene([150, 90, 170, 140], [0, 0, 30, 40], ignore=[False, True])
        out = RandomCropOrPaste((64, 64), (1, 1))(sample)
        assert out['gt_bboxes'].tolist() == [[22, 7, 42, 57]]


def test_an_empty_image_is_pasted_on_its_mean_colour():
    sample = scene(size=(400, 320))
    sample['img'][:] = (10, 120, 250)
    out = RandomCropOrPaste((128, 128), (1, 1), base_size=(50, 40))(sample)
    assert out['gt_bboxes'].shape == (0, 4)
    assert (out['img'] == (10, 120, 250)).all()


def test_value_gain_saturates_and_keeps_the_hue():
    image = np.array([[[0, 50, 100], [0, 100, 200]] * 4], np.uint8)
    out = RandomValueGain((2, 2), prob=1)(dict(img=image))['img']
    np.testing.assert_allclose(out[0, :2], [[0, 100, 200], [0, 127.5, 255]], atol=1)
