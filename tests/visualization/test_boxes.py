import numpy as np

from mmped.visualization.boxes import BLUE, GREEN, YELLOW, draw_boxes


def test_each_kind_of_box_has_its_colour():
    blank = np.zeros((100, 50, 3), np.uint8)
    heads = [[14, 5, 26, 20], [np.nan] * 4]
    picture = draw_boxes(blank, [[0, 0, 40, 90]], visible=[[0, 0, 40, 50]], head=heads)
    down_the_middle = [tuple(picture[row, 20]) for row in (0, 5, 50, 70, 90)]
    assert down_the_middle == [GREEN, YELLOW, BLUE, (0, 0, 0), GREEN]
    assert not blank.any()
