"""Key points, from a file to a model's input."""

import json
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from mmdet.registry import MODELS
from PIL import Image
from torch.testing import assert_close

from mmped.annotations import read_annotations
from mmped.apis import load_config
from mmped.datasets import PedDataset
from mmped.engine.checks import check_training_data
from mmped.errors import InputError

BOX = [10, 10, 50, 60]
# A nose, a visible left eye and a hidden right one.
POSE = [30, 20, 2, 55, 18, 2, 25, 18, 1] + [0] * 42


def write(folder, format, poses):
    Image.new('RGB', (100, 80)).save(folder / 'a.jpg')
    given = [{} if pose is None else dict(keypoints=pose) for pose in poses]
    if format == 'odgt':
        content = dict(ID='a', gtboxes=[dict(tag='person', fbox=BOX, extra=own) for own in given])
    else:
        content = dict(
            images=[dict(id='a', file_name='a.jpg')],
            categories=[dict(id=1, name='person')],
            annotations=[dict(image_id='a', category_id=1, bbox=BOX, **own) for own in given],
        )
    path = folder / f'labels.{format}'
    path.write_text(json.dumps(content))
    return path


def dataset(path, *transforms, keypoints=True):
    load = [dict(type='LoadImageFromFile'), dict(type='LoadPedAnnotations')]
    pipeline = [*load, *transforms, dict(type='PackPedInputs')]
    reader = dict(keypoints=keypoints)
    return PedDataset(path.name, data_root=str(path.parent), reader=reader, pipeline=pipeline)


@pytest.mark.parametrize('format', ['odgt', 'json'])
def test_visible_points_follow_the_image_and_swap_sides_in_a_mirror(tmp_path, format):
    moves = dict(type='Resize', scale_factor=2.0), dict(type='RandomFlip', prob=1.0)
    people = dataset(write(tmp_path, format, [POSE, None]), *moves)[0]['data_samples'].gt_instances
    expected = torch.full((2, 17, 2), torch.nan)
    expected[0, [0, 2]] = torch.tensor([[140.0, 40], [90, 36]])
    assert_close(people.keypoints, expected, equal_nan=True)
    assert people.bboxes.tolist() == [[80, 20, 180, 140]] * 2


def test_a_point_that_is_cropped_away_is_lost(tmp_path, monkeypatch):
    monkeypatch.setattr(np.random, 'randint', lambda *_: 0)
    crop = dict(type='RandomCrop', crop_size=(50, 80))
    people = dataset(write(tmp_path, 'json', [POSE]), crop)[0]['data_samples'].gt_instances
    assert people.keypoints[0, 0].tolist() == [30, 20]
    assert people.keypoints[0, 1:].isnan().all()


@pytest.mark.parametrize('format', ['odgt', 'json'])
@pytest.mark.parametrize('pose', [POSE[:42], [[1, 2, 2]] * 17, 'nose'])
def test_another_skeleton_is_refused_only_when_it_is_asked_for(tmp_path, format, pose):
    path = write(tmp_path, format, [pose])
    assert read_annotations(path).keypoints is None
    with pytest.raises(InputError, match=f"labels.{format}: image 'a': keypoints are not COCO's"):
        read_annotations(path, keypoints=True)


@pytest.mark.parametrize(
    ('config', 'asked', 'message'),
    [
        ('or-cnn_r18', False, 'no visible boxes, which OcclusionAwarePooling'),
        ('faster-rcnn_r18_box-attention', False, 'no visible boxes, which BoxGuidedAttention'),
        ('faster-rcnn_r18_mgan', False, 'no visible boxes, which MaskGuidedAttention'),
        ('bibox_r18', False, 'no visible boxes, which BiBoxRoIHead'),
        ('jointdet_r18', False, 'no head boxes, which HeadRPNHead'),
        ('pedhunter_r18', False, 'no head boxes, which HeadMaskLoss'),
        ('double-anchor_r18', False, 'no head boxes, which DoubleAnchorRPN'),
        ('faster-rcnn_r18_part-attention', True, 'no key points, which PartGuidedAttention'),
        ('semantic-part-rcnn_r18', False, r'KeypointBranch learns key points.*keypoints=True'),
    ],
)
def test_a_dataset_without_a_methods_labels_is_refused_by_name(tmp_path, config, asked, message):
    cfg = load_config(f'{config}_quickstart')
    loader = SimpleNamespace(dataset=dataset(write(tmp_path, 'json', [None]), keypoints=asked))
    runner = SimpleNamespace(cfg=cfg, model=MODELS.build(cfg.model), train_dataloader=loader)
    with pytest.raises(InputError, match=message):
        check_training_data(runner)
