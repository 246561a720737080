import math

import pytest
import torch
from mmdet.registry import MODELS
from mmengine.structures import InstanceData
from torch.testing import assert_close

from mmped.errors import InputError
from mmped.models.occlusion.semantic_part import semantic_parts
from tests.boxes import tensor
from tests.models.occlusion.helpers import BODY, detector, fix, people, sample

CONFIG = 'semantic-part-rcnn_r18_quickstart'
TINY = dict(backbone=dict(type='ResNet', depth=18, base_channels=2), channels=16)
APART, IN_REGION = [50, 0, 90, 100], [100, 0, 120, 50]


def pose():
    """A nose and the right leg's knee and ankle, and a left ankle that is too unsure."""
    keypoints = torch.zeros(1, 17, 3)
    keypoints[0, [0, 14, 16, 15]] = torch.tensor(
        [[20, 12, 0.9], [14, 70, 0.4], [18, 90, 0.8], [30, 90, 0.29]]
    )
    return keypoints


def test_a_part_is_the_padded_box_around_its_sure_points():
    boxes = semantic_parts(tensor(BODY), pose(), min_score=0.3, margin=0.1)[0]
    assert boxes.tolist() == [[10, 2, 30, 22], *[[0] * 4] * 4, [4, 60, 28, 100]]


def test_the_picture_holds_the_person_and_six_tiles():
    classifier = MODELS.build(dict(type='PartCropClassifier', side=24, **TINY))
    y, x = torch.meshgrid(torch.arange(128) + 0.5, torch.arange(128) + 0.5, indexing='ij')
    images = torch.stack([torch.stack([x, y, torch.full_like(x, image)]) for image in (1, 2)])
    found = InstanceData(bboxes=tensor(BODY), keypoints=pose())
    (picture,) = classifier.crops(images, [found[:0], found])
    # A crop's mean is its box's centre, and its image's number.
    assert picture.shape == (3, 24, 24)
    assert_close(picture[:, :, :12].mean((1, 2)), torch.tensor([20.0, 50, 2]), atol=0.01, rtol=0)
    tiles = torch.nn.functional.avg_pool2d(picture[:, :, 12:], (8, 6)).flatten(1).T
    assert_close(tiles, torch.tensor([[20.0, 12, 2], *[[0] * 3] * 4, [16, 80, 2]]))


def test_the_best_detections_gain_the_classifiers_logit():
    classifier = MODELS.build(dict(type='CropClassifier', top=2, **TINY)).eval()
    fix(classifier.output, -math.log(3))
    found = InstanceData(
        bboxes=tensor([BODY, APART, IN_REGION]), scores=torch.tensor([0.75, 0.5, 0.4])
    )
    (rescored,) = classifier.rescore(torch.randn(1, 3, 128, 128), [found])
    assert rescored.bboxes.tolist() == [BODY, IN_REGION, APART]
    assert_close(rescored.scores, torch.tensor([0.5, 0.4, 0.25]))


@pytest.mark.parametrize(
    ('options', 'expected'),
    [
        ({}, (math.log(10 / 9) + math.log(4)) / 2),
        (dict(residual=False, height_unit=50), 3 * (math.log(4 / 3) + math.log(4)) / 2),
    ],
)
def test_the_classifier_learns_which_detections_are_people(options, expected):
    classifier = MODELS.build(dict(type='CropClassifier', **TINY, **options))
    fix(classifier.output, math.log(3))
    found = InstanceData(
        bboxes=tensor([BODY, APART, IN_REGION]), scores=torch.tensor([0.75, 0.5, 0.4])
    )
    truth = sample(people(BODY), regions=[IN_REGION])
    loss = classifier.loss(torch.randn(1, 3, 128, 128), [found], [truth])['loss_crops']
    assert loss.item() == pytest.approx(expected)


@torch.no_grad()
def test_the_detector_rescores_and_then_scales_back():
    model, images = (
        detector(CONFIG, {'model.test_cfg.rcnn.max_per_img': 5}).eval(),
        torch.randn(1, 3, 128, 128),
    )
    fix(model.crop_classifier.output, 1)
    ours = model.predict(images, [sample(people())])[0].pred_instances
    model.test_cfg.rescore = False
    plain = model.predict(images, [sample(people())], rescale=False)[0].pred_instances
    assert_close(ours.scores.logit(), plain.scores.logit() + 1)
    assert_close(2 * ours.bboxes, plain.bboxes)
    assert_close(ours.keypoints * torch.tensor([2, 2, 1]), plain.keypoints)


def test_it_is_refused_without_its_key_point_branch():
    with pytest.raises(InputError, match='KeypointBranch'):
        detector(CONFIG, {'model.roi_head.branches.keypoints': None})
