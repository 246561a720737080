import numpy as np
import pytest

from mmped.errors import InputError
from mmped.video.ground import GroundPlane
from mmped.video.paths import smoothed

# A camera 2 m up, with a focal length of 500 pixels and its horizon at row 100.
HOMOGRAPHY = np.array([[2, 0, -640], [0, 0, 1000], [0, 1, -100]])
PAIRS = np.array([[220, 300, -1, 5], [420, 300, 1, 5], [370, 200, 1, 10], [270, 200, -1, 10]])


@pytest.mark.parametrize('table', [PAIRS, HOMOGRAPHY, -3 * HOMOGRAPHY])
def test_pixels_become_metres_and_the_sky_nothing(table):
    ground = GroundPlane.of(table).containing((320, 480))
    np.testing.assert_allclose(ground.to_metres([320, 150]), [0, 20], atol=1e-4)
    np.testing.assert_allclose(ground.to_pixels([0, 20]), [320, 150], atol=1e-3)
    assert np.isnan(ground.to_metres([320, 50])).all()
    assert np.isnan(ground.to_pixels([0, -3])).all()
    assert ground.heights_m(np.array([[300, 130, 340, 300]])) == pytest.approx(1.7, abs=1e-3)


def test_map_coordinates_keep_their_precision():
    origin = np.array([512345.67, 5412345.67])
    ground = GroundPlane.of(PAIRS + np.append([0, 0], origin))
    np.testing.assert_allclose(ground.to_metres([320, 150]) - origin, [0, 20], atol=1e-3)


def test_a_file_may_come_from_a_spreadsheet(tmp_path):
    rows = ['\ufeffu;v;x;y', '# kerb 1', *(';'.join(map(str, row)) for row in PAIRS), '']
    (tmp_path / 'ground.csv').write_bytes('\r\n'.join(rows).encode())
    ground = GroundPlane.of(tmp_path / 'ground.csv')
    np.testing.assert_allclose(ground.matrix, GroundPlane.of(PAIRS).matrix)


@pytest.mark.parametrize(
    ('table', 'cause'),
    [
        (PAIRS[:3], '3×4 numbers'),
        (np.ones((3, 3)), 'singular'),
        (np.vstack([PAIRS[:3], [320, 300, 0, 5]]), 'on a line'),
        (np.hstack([PAIRS[:, :2], PAIRS[[1, 0, 2, 3], 2:]]), 'check their order'),
    ],
)
def test_what_is_no_ground_plane_is_refused(table, cause):
    with pytest.raises(InputError, match=cause):
        GroundPlane.of(table)


def test_smoothing_keeps_a_straight_walk_damps_jitter_and_invents_no_past():
    times_s, steps_s = np.arange(-49, 1) / 25, np.arange(-7, 1) * 0.4
    walk = times_s[:, None] * [1.2, -0.5]
    gapped = np.where((np.arange(50) % 3 == 0)[:, None], np.nan, walk)
    jittery = walk + np.random.default_rng(0).normal(0, 0.3, walk.shape)
    past = smoothed(np.stack([gapped, jittery]), times_s, steps_s, 0.4)
    expected = steps_s[2:, None] * [1.2, -0.5]
    assert np.isnan(past[:, :2]).all()
    np.testing.assert_allclose(past[0, 2:], expected, atol=1e-6)
    assert np.abs(past[1, 2:] - expected).mean() < 0.1
