import json
import math

import numpy as np
import pytest
from mmengine.dataset import Compose
from PIL import Image

from mmped.annotations.crowd import CrowdSettings, generate
from mmped.datasets import PackDepthInputs, PedDataset
from mmped.errors import InputError
from mmped.models.scale.ground import Cameras

LOAD = [dict(type='LoadImageFromFile'), dict(type='LoadPedAnnotations')]
CAMERA = dict(focal_px=100, horizon_px=10, height_m=1.5)


def save(path, values):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(values).save(path)


@pytest.fixture
def image(tmp_path):
    """Black, with a white block that is 4 m away."""
    block = np.zeros((48, 64), bool)
    block[8:40, 8:24] = True
    save(tmp_path / 'Images/a.png', 255 * block.astype(np.uint8))
    save(tmp_path / 'Depth/a.png', 4000 * block.astype(np.uint16))
    return tmp_path / 'Images/a.png'


def packed(image, *moves, pack=None):
    pack = pack or dict(type='PackDepthInputs', camera=CAMERA)
    block = dict(bbox=[8, 8, 24, 40], bbox_label=0, ignore_flag=0)
    return Compose([*LOAD, *moves, pack])(dict(img_path=str(image), instances=[block]))


@pytest.mark.parametrize(
    'moves',
    [
        [],
        [dict(type='RandomFlip', prob=1.0)],
        [dict(type='Resize', scale_factor=2.0), dict(type='RandomFlip', prob=1.0)],
        [dict(type='RandomCrop', crop_size=(60, 44), allow_negative_crop=True)],
        [dict(type='RandomCropOrPaste', size=(160, 120), ratio_range=(2, 2))],
    ],
)
def test_depth_and_camera_follow_the_image(image, moves):
    np.random.seed(0)
    result = packed(image, *moves)
    sample, white = result['data_samples'], result['inputs'][0] > 127
    assert (sample.depth_m == 4 * white).all()
    # The block stays where it is in the world, or in its mirror image.
    row, column = (white.nonzero().double() + 0.5).mean(0)
    camera = Cameras(*sample.camera)
    assert abs(camera.right_m(column, 4).item()) == pytest.approx(16 * 4 / 100)
    assert camera.up_m(row, 4).item() == pytest.approx(1.5 - 14 * 4 / 100)


def test_generated_people_stand_where_their_depth_and_camera_say(tmp_path):
    labels = generate(tmp_path, CrowdSettings(images=1, size=(160, 128), depth=True))
    pipeline = [*LOAD, dict(type='PackDepthInputs')]
    dataset = PedDataset(
        str(labels), data_prefix=dict(img=str(tmp_path / 'Images')), pipeline=pipeline
    )
    sample = dataset[0]['data_samples']
    people = [box for box in json.loads(labels.read_text())['gtboxes'] if box['tag'] == 'person']
    nearest = min(people, key=lambda person: person['extra']['position_m'][1])
    right_m, ahead_m = nearest['extra']['position_m']
    x, y, width, height = nearest['fbox']
    assert sample.depth_m[int(y + height / 3), int(x + width / 2)] == pytest.approx(ahead_m)
    assert Cameras(*sample.camera).right_m(x + width / 2, ahead_m) == pytest.approx(
        right_m, abs=0.2
    )
    assert Cameras(*sample.camera).up_m(y + height, ahead_m) == pytest.approx(0, abs=0.1)


def test_cityscapes_disparity_becomes_depth(tmp_path):
    image = tmp_path / 'leftImg8bit/val/ulm/ulm_0_leftImg8bit.png'
    save(image, np.zeros((1, 3), np.uint8))
    save(tmp_path / 'disparity/val/ulm/ulm_0_disparity.png', np.uint16([[0, 1, 1 + 256 * 20]]))
    lens = dict(fx=2000, fy=2010, u0=1000, v0=500)
    mount = dict(baseline=0.2, pitch=math.atan(0.1), z=1.25, roll=0)
    (tmp_path / 'camera/val/ulm').mkdir(parents=True)
    calibration = json.dumps(dict(intrinsic=lens, extrinsic=mount))
    (tmp_path / 'camera/val/ulm/ulm_0_camera.json').write_text(calibration)
    sample = packed(image, pack=dict(type='PackCityscapesDepthInputs'))['data_samples']
    assert sample.depth_m.tolist() == [[0, 0, 20]]
    assert sample.camera.tolist() == pytest.approx([2010, 1000, 299, 1.25])


def test_bad_input_is_named(image, tmp_path):
    with pytest.raises(InputError, match=r'camera: .*focal_px'):
        PackDepthInputs(dict(CAMERA, focal_px=0))
    np.random.seed(0)
    upside_down = dict(type='RandomFlip', prob=1.0, direction='vertical')
    for move in (upside_down, dict(type='Expand', ratio_range=(3, 3), prob=1)):
        with pytest.raises(InputError, match='moves the image in another way'):
            packed(image, move)
    (tmp_path / 'annotation.odgt').write_text(json.dumps(dict(ID='b', camera=CAMERA)))
    with pytest.raises(InputError, match=r'annotation\.odgt: has no camera for a'):
        packed(image, pack=dict(type='PackDepthInputs'))
    for wrong in (np.zeros((48, 64), np.uint8), np.zeros((24, 32), np.uint16)):
        save(tmp_path / 'Depth/a.png', wrong)
        with pytest.raises(InputError, match=r'a\.png: must be a 16-bit.* 64×48'):
            packed(image)
    (tmp_path / 'Depth/a.png').unlink()
    with pytest.raises(InputError, match='no such depth map'):
        packed(image)
