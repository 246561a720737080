from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mmped import zoo
from mmped.config import load_config
from mmped.errors import InputError
from mmped.trajectory import Kind, RoadMap, Scene
from mmped.trajectory.augmentation import Augmentation
from mmped.trajectory.readers.junctions import junction
from mmped.trajectory.road import Flag, lane_bounds, lane_flags
from mmped.trajectory.vectors import VECTORISERS, build_vectoriser, lane_slices
from mmped.trajectory.vectors.frame import AgentFrame
from tests.trajectory.helpers import line, scene_of

FIXED = build_vectoriser(dict(layout='nuscenes'))
AUTHORS = replace(FIXED, authors_conventions=True)
UPRIGHT = AgentFrame(np.zeros(2), np.pi / 2)


def test_only_the_released_weights_configs_keep_the_authors_slips():
    for path in zoo.shipped_configs():
        if path.parent.name == 'laformer':
            cfg = load_config(path)
            for loader in filter(None, (cfg[f'{n}_dataloader'] for n in ('train', 'val', 'test'))):
                chosen = build_vectoriser(loader.dataset.vectoriser).authors_conventions
                assert chosen == ('released' in path.name)


def test_a_target_driving_west_faces_its_way():
    scene = scene_of(line((0, 0), (-5, 0), 19))
    scene = replace(scene, yaws=(np.pi - 0.01) * np.array([[1, -1, 1, -1, 1, -1, 1]]))
    np.testing.assert_allclose(FIXED(scene, 0).future[-1], (0, 30), atol=0.1)
    assert AUTHORS(scene, 0).future[-1, 1] < 0


def test_a_pedestrian_is_not_a_vehicle_because_a_vehicle_is_out_of_view():
    tracks = [line(start, (0, 1), 7) for start in ((0, 0), (500, 0), (3, 3))]
    scene = scene_of(*tracks, kinds=['vehicle', 'vehicle', 'pedestrian'])
    assert FIXED(scene, 0).tracks[:, 0, 6:9].tolist() == [[0, 1, 0], [0, 0, 1]]
    assert AUTHORS(scene, 0).tracks[:, 0, 6:9].tolist() == [[0, 1, 0], [1, 0, 0]]


def reflected(scene):
    flip, road = np.array([-1, 1]), scene.road
    flags = road.flags.copy()
    flags[:, Flag.TURN] *= -1
    points = road.points * flip
    road = replace(road, points=points, flags=flags, bounds=lane_bounds(points, road.counts))
    yaws = np.angle(-np.exp(-1j * scene.yaws))
    return replace(scene, past=scene.past * flip, future=scene.future * flip, yaws=yaws, road=road)


@pytest.mark.parametrize('layout', VECTORISERS)
def test_mirroring_equals_reading_the_mirrored_world(layout):
    vectoriser, scene = build_vectoriser(dict(layout=layout)), junction(0, 3)
    ours, truth = vectoriser.mirrored(vectoriser(scene, 0)), vectoriser(reflected(scene), 0)
    for name in ('tracks', 'lanes', 'lane_points', 'past', 'future'):
        np.testing.assert_allclose(getattr(ours, name), getattr(truth, name), atol=1e-4)


def test_the_authors_mirror_leaves_turns_and_yaw_rates():
    sample = AUTHORS(junction(0, 3), 0)
    mirrored = AUTHORS.mirrored(sample)
    assert sample.lanes[..., 23].any()
    assert (mirrored.lanes[..., 23] == sample.lanes[..., 23]).all()
    assert (mirrored.tracks[..., 4] == sample.tracks[..., 4]).all()


@pytest.mark.parametrize('layout', VECTORISERS)
def test_the_future_never_reaches_the_inputs(layout):
    vectoriser, scene = build_vectoriser(dict(layout=layout)), junction(0, 1)
    scene.past[1, -2:] = np.nan  # a gap that only the future could bridge
    blind = vectoriser(replace(scene, future=scene.future[:, :0]), 0)
    assert blind.future is None
    assert np.array_equal(blind.tracks, vectoriser(scene, 0).tracks)


def test_motion_is_undefined_across_a_long_gap():
    track = line((0, 0), (0, 2), 11)
    track[5:8] = np.nan
    rows = FIXED(scene_of(track, seen=11), 0).tracks[0]
    assert rows[:, 1].tolist() == [-2, -2, -2, -1, 0]
    assert rows[:, 2].tolist() == [0, 0, 0, 2, 2]


def test_a_promoted_ego_vehicle_exchanges_labels_only_for_the_authors():
    tracks = [line((x, 0), (0, 5), 50, 0.1) for x in (0, 4)]
    scene = scene_of(*tracks, seen=20, step_s=0.1, kinds=['vehicle', 'ego'])
    vectoriser = build_vectoriser(dict(layout='argoverse'))
    assert vectoriser(scene, 1).tracks[:, 0, 5:8].tolist() == [[0, 1, 0], [0, 0, 1]]
    theirs = replace(vectoriser, authors_conventions=True)(scene, 1)
    assert theirs.tracks[:, 0, 5:8].tolist() == [[0, 1, 0], [1, 0, 0]]


def road_of(lanes):
    points, counts = np.concatenate(lanes), np.array(list(map(len, lanes)))
    return RoadMap('', points, counts, lane_flags(counts, 0, 0, 0), lane_bounds(points, counts))


@st.composite
def lanes(draw, most_points):
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    sizes = draw(st.lists(st.integers(2, most_points), min_size=1, max_size=6))
    walks = [random.normal(0, random.uniform(0.1, 4), (size, 2)).cumsum(0) for size in sizes]
    return [walk + random.uniform(-60, 60, 2) for walk in walks]


def check_slices(slices, expected):
    assert slices.counts.tolist() == list(map(len, expected))
    for points, wanted in zip(slices.points, expected, strict=True):
        np.testing.assert_allclose(points[: len(wanted)], wanted, atol=1e-9)


@given(lanes(30))
def test_cropped_slices_equal_a_plain_loop(lanes):
    expected = []
    for lane in lanes:
        kept = [(x, y) for x, y in lane if -50 <= x <= 50 and -20 <= y <= 80]
        expected += [kept[i : i + 5] for i in range(0, len(kept) - 1, 5)]
    check_slices(lane_slices.cropped_slices(road_of(lanes), UPRIGHT, 5), expected)


@given(lanes(10))
def test_subdivided_slices_equal_a_plain_loop(lanes):
    expected = []
    for lane in (
        lane for lane in lanes if (lane.min(0) <= 50).all() and (lane.max(0) >= -50).all()
    ):
        m = int(np.ceil(np.linalg.norm(np.diff(lane, axis=0), axis=1).mean()))
        edges = zip(lane, lane[1:], strict=False)  # noqa: RUF007
        points = [a + (b - a) * i / m for a, b in edges for i in range(1, m)]
        ends = [j for j in range(5, len(points)) if j % 5 == 0 or j == len(points) - 1]
        expected += [points[j - 5 : j] for j in ends] or [lane]
    check_slices(lane_slices.subdivided_slices(road_of(lanes), UPRIGHT, 5), expected)


def test_a_finely_drawn_lane_is_still_cut():
    road = RoadMap.from_centrelines([[(0, 0), (0, 200)]])
    assert lane_slices.subdivided_slices(road, UPRIGHT, 5).points.shape == (40, 5, 2)


def test_another_rate_is_resampled():
    vectoriser = build_vectoriser(dict(layout='pedestrians'))
    fast, slow = (
        Scene.from_arrays([line((1, 2), (-1, 0.5), steps, step_s)[::-1]], step_s)
        for steps, step_s in ((101, 0.04), (8, 0.4))
    )
    np.testing.assert_allclose(vectoriser(fast, 0).tracks, vectoriser(slow, 0).tracks, atol=1e-5)


def test_augmentation_scales_past_and_future_alike_and_refuses_to_leave_the_lanes():
    people, zoom = build_vectoriser(dict(layout='pedestrians')), Augmentation(zoom=(2, 2))
    scene = scene_of(line((5, 5), (1, 0), 20, 0.4), seen=8, step_s=0.4)
    sample = zoom(scene, 0, people)
    np.testing.assert_allclose(
        [sample.past[0], sample.future[-1]], [(0, -5.6), (0, 9.6)], atol=1e-9
    )
    assert len(np.unique(Augmentation(shorten=1)(scene, 0, people).past, axis=0)) < 8
    with pytest.raises(InputError, match='off their lanes'):
        zoom(junction(0, 0), 0, FIXED)


@pytest.mark.parametrize(
    ('arguments', 'cause'),
    [
        (dict(past=np.zeros((2, 8, 3))), r'shaped \(agents, steps, 2\)'),
        (dict(past=[[(0, 0)], [(0, 0), (1, 1)]]), 'equally many'),
        (dict(past=[[(np.inf, 0)]]), 'infinite'),
        (dict(past=np.zeros((10_001, 1, 2))), 'limits'),
        (dict(step_s=0), 'seconds between steps'),
        (dict(kinds='horse'), "no kind 'horse'"),
        (dict(agent_ids=[1, 1]), 'different agent ids'),
        (dict(lanes=[[(0, 0)]]), 'lane 0'),
        (dict(lanes=[[(0, 0), (1e12, 0)]]), 'limit'),
    ],
)
def test_bad_arrays_are_explained(arguments, cause):
    with pytest.raises(InputError, match=cause):
        Scene.from_arrays(**{'past': np.zeros((2, 8, 2)), 'step_s': 0.4, **arguments})


def test_one_track_needs_no_axis_for_agents():
    scene = Scene.from_arrays(line((0, 0), (1, 0), 8), 0.4, kinds='Vehicle')
    assert (scene.past.shape, scene.kinds.tolist()) == ((1, 8, 2), [Kind.VEHICLE])
    np.testing.assert_array_equal(scene.past[0, -1], (3.5, 0))
