"""The generic protocol, users' own protocols, the error breakdown and the bootstrap."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mmped.errors import InputError
from mmped.evaluation import break_down, compare, confidence_interval, evaluate_arrays
from mmped.evaluation.uncertainty import WeightedCurve

seeds = st.integers(0, 2**32 - 1)


def box(x, height=100, width=40):
    return [x, 10, width, height]


def scene(seed, images=12, noise=6, strays=3, decimals=1):
    """People, boxes and scores. The people depend on the seed alone."""
    random = np.random.default_rng(seed)
    people = [
        [box(x) for x in random.uniform(0, 300, random.integers(1, 6))] for _ in range(images)
    ]
    boxes, scores = [], []
    for own in people:
        near = own + random.normal(0, noise, (len(own), 4)) * [1, 1, 0, 0]
        boxes.append(np.vstack([near, *[box(x) for x in random.uniform(0, 600, strays)]]))
        scores.append(np.append(random.uniform(0.4, 1, len(own)), random.uniform(0, 0.7, strays)))
    return people, boxes, [each.round(decimals) for each in scores]


def figures(evaluation):
    return evaluation.headline.mr, evaluation.headline.ap, evaluation.headline.ji


def test_perfect_detections_are_perfect():
    assert figures(evaluate_arrays([[box(0)], []], [[box(0)], []], [[0.9], []])) == (0, 1, 1)


def test_an_image_without_detections_is_missed():
    evaluation = evaluate_arrays([[box(0)], [box(0)]], [[box(0)], []], [[0.9], []])
    assert figures(evaluation) == pytest.approx((0.5, 0.5, 0.5))
    assert figures(evaluate_arrays([[box(0)]], [[]], [[]])) == (1, 0, 0)


def test_nobody_is_undefined():
    evaluation = evaluate_arrays([[box(0)]], [[box(99)]], [[0.9]], ignore=[[True]])
    assert figures(evaluation) == (None, None, None)
    assert confidence_interval(evaluation.headline, 10) is None
    assert compare(evaluation.headline, evaluation.headline, 10) is None


def test_a_leading_false_positive():
    evaluation = evaluate_arrays([[box(0), box(100)]], [[box(300), box(0)]], [[0.9, 0.8]])
    assert figures(evaluation) == pytest.approx((0.5 ** (1 / 9), 0.25, 1 / 3))


@given(seeds)
def test_generic_figures_depend_on_no_order(seed):
    people, boxes, scores = scene(seed)
    turned = [[each[::-1] for each in column[::-1]] for column in (people, boxes, scores)]
    expected = figures(evaluate_arrays(people, boxes, scores))
    assert figures(evaluate_arrays(*turned)) == pytest.approx(expected, abs=1e-12)


def test_a_protocol_of_ones_own():
    protocol = {'subsets': {'Near': {'height': (80, None)}, 'Hidden': {'visibility': (0, 0.5)}}}
    people = [[box(0), box(100, height=50)]]
    evaluation = evaluate_arrays(people, [[box(0)]], [[0.9]], protocol, visibility=[[1, 0.3]])
    assert (evaluation['Near'].mr, evaluation['Hidden'].mr) == (0, 1)
    with pytest.raises(InputError, match='unknown field `hieght`'):
        evaluate_arrays(people, [[]], [[]], {'subsets': {'Near': {'hieght': (80, None)}}})


@pytest.mark.parametrize(
    ('spoil', 'message'),
    [
        (lambda b: b * [1, 1, np.nan, 1], 'image 0, box .*NaN'),
        (lambda b: b * [1, 1, -1, 1], 'negative size'),
        (lambda b: b[:, :3], 'image 0: boxes of shape'),
        (lambda b: b[1:], 'scores: image 0'),
        (lambda b: abs(b) / 640, 'fractions of the image'),
        (lambda b: np.hstack([b[:, :2], b[:, :2] + b[:, 2:]]).clip(0), r'\(x1, y1, x2, y2\)'),
        (lambda b: np.hstack([b[:, :2] + b[:, 2:] / 2, b[:, 2:]]), 'centre x'),
    ],
)
def test_bad_boxes_are_refused(spoil, message):
    people, boxes, scores = scene(0, noise=1)
    with pytest.raises(InputError, match=message):
        evaluate_arrays(people, [spoil(each) for each in boxes], scores)


def test_each_kind_of_error_and_its_gain():
    people = [box(0), box(100), box(200), box(240), box(400, 60), box(500), box(510, 250)]
    visibility = [1, 1, 1, 1, 0.5, 0.5, 1]
    found = {0.99: box(900), 0.95: box(0), 0.9: box(2), 0.8: box(120), 0.7: box(220)}
    empty = [[]] * 99
    evaluation = evaluate_arrays(
        [people, *empty],
        [list(found.values()), *empty],
        [list(found), *empty],
        visibility=[visibility, *empty],
    )
    errors = {each.kind: each for each in break_down(evaluation.headline.classes['person'])}
    assert {kind: each.boxes[:, 0].tolist() for kind, each in errors.items()} == {
        'duplicate': [2],
        'badly localised': [120],
        'between two people': [220],
        'background': [900],
        '0-50 px': [],
        '50-75 px': [400],
        '75-100 px': [],
        '100-200 px': [100, 200, 240, 500],
        '200+ px': [510],
        'in plain view': [510, 100, 200, 240],
        'behind people': [500],
        'behind objects': [400],
    }
    # The second person would be found after two false positives, so at 7 of the 9 references.
    assert errors['badly localised'].gain == pytest.approx(6 / 7 - (6**2 * 5**7) ** (1 / 9) / 7)
    assert errors['behind objects'].gain == pytest.approx(6 / 7 - 5 / 6)
    assert errors['duplicate'].gain == pytest.approx(0)


def test_without_visibility_the_nearer_person_hides_the_farther():
    scores = evaluate_arrays([[box(0), box(10, 120)]], [[]], [[]]).headline.classes['person']
    heights = {each.kind: each.boxes[:, 3].tolist() for each in break_down(scores)}
    assert (heights['behind people'], heights['in plain view']) == ([100], [120])


@pytest.mark.parametrize('protocol', ['generic', 'citypersons', 'crowdhuman'])
@given(seed=seeds, strays=st.sampled_from([0, 2, 30]))
def test_a_resample_scores_as_its_images_would(protocol, seed, strays):
    columns = scene(seed, strays=strays, decimals=1 if protocol == 'generic' else 12)
    if protocol == 'crowdhuman':
        protocol = {'base': protocol, 'clip': False}
    copies = np.random.default_rng(seed).multinomial(12, [1 / 12] * 12)
    drawn = [[column[image] for image in np.repeat(range(12), copies)] for column in columns]
    curve = evaluate_arrays(*columns, protocol).headline.classes['person'].curve
    expected = evaluate_arrays(*drawn, protocol).headline.mr
    assert WeightedCurve(curve).miss_rate(copies) == pytest.approx(expected, abs=1e-12)


def test_the_paired_test_tells_better_from_equal():
    good, poor = (evaluate_arrays(*scene(0, 200, noise, decimals=6)).headline for noise in (6, 10))
    interval = confidence_interval(good, 200)
    assert interval.low < good.mr < interval.high
    assert interval == confidence_interval(good, 200)
    test = compare(good, poor, 200)
    assert test.interval.low < test.difference < test.interval.high < 0
    assert test.p_value < 0.02
    assert compare(good, good, 200) == (0, (0, 0), 1)
    with pytest.raises(InputError, match='same people and images'):
        compare(good, evaluate_arrays(*scene(1, 200)).headline)
