from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import Image

from mmped.datasets import ClipPipeline
from mmped.datasets.clips import frames_until
from mmped.errors import InputError


def names(*args):
    return [Path(path).name for path in frames_until(*args)]


@pytest.mark.parametrize('pattern', ['{:06d}.jpg', 'frame{}.png'])
def test_the_first_frame_stands_in_for_those_before_it(tmp_path, pattern):
    for number in range(8, 13):
        (tmp_path / pattern.format(number)).touch()
    last = str(tmp_path / pattern.format(11))
    assert names(last, 3) == [pattern.format(n) for n in (9, 10, 11)]
    assert names(last, 6) == [pattern.format(n) for n in (8, 8, 8, 9, 10, 11)]
    assert names(last, 3, 5) == [pattern.format(n) for n in (10, 10, 11)]


def test_frames_of_a_caltech_video():
    assert names('set00/V000.seq#10', 3) == [f'V000.seq#{n}' for n in (8, 9, 10)]
    assert names('set00/V000.seq#1', 3) == [f'V000.seq#{n}' for n in (0, 0, 1)]
    with pytest.raises(InputError, match='needs a number'):
        frames_until('2024/street.jpg', 3)


def test_a_clips_frames_share_their_augmentation(tmp_path):
    pixels = np.random.default_rng(0).integers(0, 256, (60, 80, 3), np.uint8)
    for number in range(3):
        Image.fromarray(pixels).save(tmp_path / f'{number}.png')
    steps = ['LoadImageFromFile', 'LoadPedAnnotations', 'RandomValueGain', 'PackPedInputs']
    steps = [dict(type=name) for name in steps]
    steps.insert(2, dict(type='RandomCropOrPaste', size=(48, 32)))
    pipeline = ClipPipeline(steps, length=3)
    first, second = (pipeline(dict(img_path=str(tmp_path / '2.png'))) for _ in range(2))
    assert first['inputs'].shape == (3, 3, 32, 48)
    assert (first['inputs'] == first['inputs'][0]).all()
    assert not torch.equal(first['inputs'], second['inputs'])
    assert len(set(first['data_samples'].frame_paths)) == 3
