import numpy as np
import pytest
import torch
from mmdet.registry import TRANSFORMS
from mmdet.structures.bbox import HorizontalBoxes
from torch.testing import assert_close

from mmped.apis import load_config  # noqa: F401  registers the transforms
from mmped.structures import PersonBoxes

PARTS = torch.tensor(
    [
        [[20, 10, 50, 70], [20, 10, 40, 50], [28, 10, 40, 22]],
        [[45, 20, 70, 90], [50, 20, 70, 60], [torch.nan] * 4],
    ]
)
STOCK = [
    dict(type='Resize', scale=(200, 120), clip_object_border=False),
    dict(type='Resize', scale=(50, 40), keep_ratio=True),
    dict(type='RandomFlip', prob=1.0),
    dict(type='RandomFlip', prob=1.0, direction='diagonal'),
    dict(type='RandomCrop', crop_size=(92, 76), bbox_clip_border=False),
    dict(type='RandomShift', prob=1.0, max_shift_px=5),
    dict(type='Expand', prob=1.0),
    dict(type='RandomAffine', max_translate_ratio=0.02, scaling_ratio_range=(0.9, 1.1)),
    dict(type='Rotate', prob=1.0, level=3),
    dict(type='ShearX', prob=1.0, level=3),
    dict(type='Pad', size=(128, 128)),
    dict(type='RandomCropOrPaste', size=(200, 160), min_width=0),
]


def moved(transform, boxes):
    np.random.seed(0)
    sample = dict(
        img=np.zeros((80, 96, 3), np.uint8),
        img_shape=(80, 96),
        gt_bboxes=boxes,
        gt_bboxes_labels=np.zeros(len(boxes), np.int64),
        gt_ignore_flags=np.zeros(len(boxes), bool),
    )
    return TRANSFORMS.build(transform)(sample)['gt_bboxes']


@pytest.mark.parametrize('transform', STOCK, ids=lambda t: t['type'])
def test_every_part_moves_as_a_plain_box_would(transform):
    ours = moved(transform, PersonBoxes(PARTS.reshape(-1, 12)))
    plain = moved(transform, HorizontalBoxes(PARTS.reshape(-1, 4)[:-1]))
    parts = torch.stack([ours.full, ours.visible, ours.head], 1).reshape(-1, 4)
    assert_close(parts[:-1], plain.tensor)
    assert parts[-1].isnan().all()


def test_measurements_are_the_full_boxs():
    ours, full = PersonBoxes(PARTS.reshape(-1, 12)), HorizontalBoxes(PARTS[:, 0])
    for name in ('centers', 'areas', 'widths', 'heights'):
        assert_close(getattr(ours, name), getattr(full, name))
    assert ours.is_inside((80, 96), all_inside=True).tolist() == [True, False]
    assert ours.find_inside_points(torch.tensor([[45.0, 65]])).tolist() == [[True, True]]
    assert_close(PersonBoxes.overlaps(ours, full), HorizontalBoxes.overlaps(full, full))
