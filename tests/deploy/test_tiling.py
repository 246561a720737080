import numpy as np
import pytest

from mmped.deploy.structures import Frame, People
from mmped.deploy.tiling import _merge, detect_in_tiles
from tests.detectors import RedBoxes, painted


@pytest.mark.parametrize('size', [(500, 330), (700, 90), (100, 100)])
def test_everybody_is_found_once_and_whole(size):
    boxes = [
        (x, y, x + 9, y + 21) for x in range(0, size[0] - 9, 37) for y in (0, 33, size[1] - 21)
    ]
    if size[1] > 300:
        boxes += [(x, 110, x + 9, 131) for x in range(0, 300, 13)] + [(320, 80, 400, 290)]
    found = detect_in_tiles(RedBoxes(), Frame(painted(boxes, size)), 128)
    assert len(found) == len(boxes)
    errors = np.abs(found.boxes[:, None] - np.array(boxes)).max(2).min(0)
    assert (errors <= [3 if x2 - x1 > 9 else 0 for x1, _, x2, _ in boxes]).all()


def test_two_who_overlap_both_survive_with_their_better_scores():
    boxes = np.array([[0, 0, 10, 30], [2, 0, 12, 30]], np.float32)
    old, new = (People(boxes, np.array(scores), np.zeros(2)) for scores in ([0.9, 0.6], [0.8, 0.7]))
    merged = _merge(old, new).above(0)
    assert merged.scores.tolist() == [0.9, 0.7]
    np.testing.assert_array_equal(merged.boxes, boxes)
