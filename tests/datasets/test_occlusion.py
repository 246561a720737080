import numpy as np

from mmped.datasets import LoadPedAnnotations, SimulatedOcclusion

MEAN = (104, 116, 124)


def painted(box, ignored=0):
    image = np.zeros((100, 60, 3), np.uint8)
    instances = [dict(bbox=box, bbox_label=0, ignore_flag=ignored)]
    result = SimulatedOcclusion()(LoadPedAnnotations()(dict(img=image, instances=instances)))
    assert not image.any()
    assert result['gt_bboxes'].full.tolist() == [box]
    rows, columns = (result['img'] == MEAN).all(2).nonzero()
    return (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) if len(rows) else None


def test_half_of_all_people_lose_one_of_four_parts_below_the_head():
    np.random.seed(0)
    draws = [painted([-10, 0, 30, 100]) for _ in range(200)]
    parts = {(0, 20, 10, 60), (10, 20, 30, 60), (0, 60, 10, 100), (10, 60, 30, 100)}
    assert set(draws) == {None, *parts}
    assert 80 < draws.count(None) < 120


def test_ignore_regions_are_left_alone():
    np.random.seed(0)
    assert not any(painted([0, 0, 40, 100], ignored=1) for _ in range(20))
