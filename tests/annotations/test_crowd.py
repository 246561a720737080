import dataclasses
import hashlib
import itertools
import json
from random import Random

import numpy as np
import pytest
from PIL import Image

from mmped.annotations.crowd import VERSION, CrowdSettings, generate, writing
from mmped.annotations.crowd.drawing import Drawing
from mmped.annotations.crowd.figure import random_looks
from mmped.annotations.crowd.labels import ground_truth
from mmped.annotations.crowd.pose import random_pose
from mmped.annotations.crowd.rendering import render
from mmped.annotations.crowd.scene import Camera, Person, Prop, Scene, random_scene
from mmped.errors import InputError
from tools.benchmarks.generated_crowds import measure

TINY = CrowdSettings(images=3, size=(80, 64))
CAMERA = Camera(size=(320, 256), focal_px=400, horizon_px=60, height_m=2)
TOWARDS, AWAY = -np.pi / 2, np.pi / 2


def records_of(**settings):
    return [record for record, _ in writing.frames(CrowdSettings(**settings))]


def counted(records):
    return [box for record in records for box in record['gtboxes'] if not box['extra']['ignore']]


def corners(box):
    x, y, w, h = box
    return np.array([x, y, x + w, y + h])


def contains(outer, inner):
    return (np.array([1, 1, -1, -1]) * (corners(inner) - corners(outer)) >= 0).all()


def contents(folder):
    files = [path for path in folder.rglob('*') if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def standing(spot=5j, heading=TOWARDS):
    rng = Random(0)
    pose = dataclasses.replace(random_pose(rng, heading, stride=0), glance=0, gestures={})
    return Person(spot, random_looks(rng, 1.7), pose)


def wall(top_m):
    drawing = Drawing(sun=1)
    drawing.box((0, 0, 255), -1, 0, 1, top_m)
    return Prop(4j, drawing)


def stage(people, props=()):
    """Render on black, where shadows are all but black too."""
    scene = Scene(CAMERA, 1, (0, 0, 0), (0, 0, 0), [], list(props), people, light_seed=0)
    return render(scene, 0, np.random.default_rng(0))


@pytest.fixture(scope='module')
def records():
    return records_of(images=200, seed=7)


def test_crowding_one_is_crowdhumans(records):
    people, pairs, lost = measure(records)
    # Three standard errors of a mean over 200 images.
    assert people == pytest.approx(23, abs=1.8)
    assert pairs == pytest.approx(2.4, abs=0.4)
    assert lost > 0.07


def test_the_measure_of_crowding():
    # The middle box overlaps both others, which do not overlap enough: two pairs, one loss.
    boxes = [{'fbox': [x, 0, 10, 10], 'extra': {'ignore': x == 1}} for x in (0, 1, 3, 6)]
    assert measure([{'gtboxes': boxes}, {'gtboxes': []}]) == pytest.approx((1.5, 1, 1 / 3))


def test_the_knob_turns_both_ways():
    sparse = measure(records_of(images=40, size=(160, 128), crowding=0.25))
    dense = measure(records_of(images=40, size=(160, 128), crowding=2))
    assert sparse.people < 9 < 30 < dense.people
    assert sparse.pairs < 1 < 4 < dense.pairs


def test_counted_people_are_recognisable(records):
    people = counted(records)
    heights = np.array([box['fbox'][3] for box in people])
    assert np.mean((heights >= 35) & (heights <= 170)) > 0.97
    for box in people:
        assert box['extra']['visible_share'] >= (0.4 if box['head_attr']['ignore'] else 0.2)


def test_boxes_nest_and_both_kinds_of_ignore_region_occur(records):
    boxes = [box for record in records for box in record['gtboxes']]
    kinds = {(box['tag'], box['extra']['ignore']) for box in boxes}
    assert kinds == {('person', 0), ('person', 1), ('mask', 1)}
    for box in boxes:
        assert min(box['vbox'][2:] + box['hbox'][2:]) > 0
        assert contains(box['fbox'], box['vbox'])
        assert contains(box['fbox'], box['hbox'])
        assert contains([0, 0, 320, 256], box['vbox'])


def test_boxes_fit_the_pixels():
    frame = stage([standing()])
    (box,) = ground_truth(frame)
    lit = frame.picture.point(lambda value: 255 * (value > 22))
    assert corners(box['fbox']) == pytest.approx(lit.getbbox(), abs=1)
    assert box['vbox'] == box['fbox']
    # 1.7 m at 5 m is 136 px, and the ground there is 160 px below the horizon.
    assert corners(box['fbox'])[[1, 3]] == pytest.approx([84, 220], abs=4)
    assert box['hbox'][1] == box['fbox'][1]
    assert 5 < box['fbox'][3] / box['hbox'][3] < 8


def test_an_occluder_cuts_only_the_visible_box():
    (free,) = ground_truth(stage([standing()]))
    (box,) = ground_truth(stage([standing()], [wall(1.2)]))
    assert (box['fbox'], box['hbox']) == (free['fbox'], free['hbox'])
    assert corners(box['vbox'])[3] == 60 + 400 * (2 - 1.2) / 4
    assert (box['extra']['occ'], box['extra']['ignore'], box['head_attr']['occ']) == (1, 0, 0)
    flags = box['extra']['keypoints'][2::3]
    assert (flags[5:7], flags[13:]) == ([2, 2], [1, 1, 1, 1])


def test_the_almost_hidden_are_ignored_and_the_hidden_left_out():
    (box,) = ground_truth(stage([standing()], [wall(1.6)]))
    assert (box['tag'], box['extra']['ignore']) == ('person', 1)
    assert ground_truth(stage([standing()], [wall(2)])) == []


def test_the_full_box_leaves_the_image():
    (middle,) = ground_truth(stage([standing()]))
    (box,) = ground_truth(stage([standing(-2 + 5j)]))
    assert corners(box['fbox']) == pytest.approx(corners(middle['fbox']) - [160, 0, 160, 0])
    assert box['fbox'][0] < box['vbox'][0] == 0
    assert box['extra']['keypoints'][18:21] == [0, 0, 0]  # the right shoulder


@pytest.mark.parametrize(('heading', 'left_side', 'nose_flag'), [(TOWARDS, 1, 2), (AWAY, -1, 1)])
def test_keypoints_follow_coco(heading, left_side, nose_flag):
    (box,) = ground_truth(stage([standing(heading=heading)]))
    x, y, flags = np.reshape(box['extra']['keypoints'], (17, 3)).T
    assert (np.sign(x[1::2] - x[2::2]) == left_side).all()
    assert (np.diff(y[[1, 0, 5, 7, 9, 13, 15]]) > 0).all()
    assert contains(box['hbox'], [x[0], y[0], 0, 0])
    assert flags[0] == nose_flag
    assert (flags[5:] == 2).all()


def test_everything_scales_with_the_size():
    small, large = (records_of(images=1, size=size)[0] for size in [(320, 256), (640, 512)])
    doubled = {box['extra'].get('track_id'): box['fbox'] for box in large['gtboxes']}
    for box in counted([small]):
        expected = 2 * corners(box['fbox'])
        assert corners(doubled[box['extra']['track_id']]) == pytest.approx(expected, abs=1.5)


@pytest.mark.parametrize('size', [(64, 64), (64, 192), (192, 64)])
def test_extreme_shapes_hold_people(size):
    assert measure(records_of(images=5, size=size)).people > 10


def test_depth_agrees_with_the_labels_and_the_camera(tmp_path):
    record = json.loads(generate(tmp_path, CrowdSettings(images=1, depth=True)).read_text())
    depth_m = np.asarray(Image.open(tmp_path / 'Depth' / f'{record["ID"]}.png')) / 1000
    assert depth_m.shape == (256, 320)
    for box in counted([record]):
        left, top, right, bottom = corners(box['vbox']).astype(int)
        assert box['extra']['position_m'][1] in depth_m[top:bottom, left:right]
    camera = record['camera']
    ground_m = camera['focal_px'] * camera['height_m'] / (255.5 - camera['horizon_px'])
    assert np.isclose(depth_m[-1], ground_m, atol=0.002).mean() > 0.3


def test_people_walk_through_a_clip_and_keep_their_ids():
    clips = records_of(images=7, clip_length=6)
    steps = [(record['clip'], record['frame']) for record in clips]
    assert steps == [(0, frame) for frame in range(6)] + [(1, 0)]
    assert clips[0]['camera'] == clips[5]['camera'] != clips[6]['camera']
    tracks = {}
    for box in counted(clips[:6]):
        tracks.setdefault(box['extra']['track_id'], []).append(box)
    walkers = []
    for track in (track for track in tracks.values() if len(track) == 6):
        velocities = 10 * np.diff([box['extra']['position_m'] for box in track], axis=0)
        assert np.ptp(velocities, axis=0).max() < 0.03
        speed = np.hypot(*velocities[0])
        assert speed < 3
        if speed > 0.5:
            walkers.append(np.ptp([box['fbox'][2] / box['fbox'][3] for box in track]))
    assert np.median(walkers) > 0.05  # legs open and close


def test_files_are_crowdhumans(tmp_path):
    annotation = generate(tmp_path, TINY)
    assert annotation == tmp_path / 'annotation.odgt'
    written = [json.loads(line) for line in annotation.read_text().splitlines()]
    names = [f'Images/{record["ID"]}.jpg' for record in written]
    assert sorted(contents(tmp_path)) == [*names, 'annotation.odgt']
    assert [Image.open(tmp_path / name).size for name in names] == [(80, 64)] * 3
    for box in itertools.chain.from_iterable(record['gtboxes'] for record in written):
        assert set(box) == {'tag', 'fbox', 'vbox', 'hbox', 'extra', 'head_attr'}


def test_an_image_depends_on_seed_and_index_alone(tmp_path):
    generate(tmp_path / 'few', TINY)
    generate(tmp_path / 'more', dataclasses.replace(TINY, images=5, depth=True))
    generate(tmp_path / 'other', dataclasses.replace(TINY, seed=1))
    few, more, other = (contents(tmp_path / name) for name in ('few', 'more', 'other'))
    assert more['annotation.odgt'].startswith(few.pop('annotation.odgt'))
    assert few.items() <= more.items()
    assert not set(few.values()) & set(other.values())


def test_version_follows_the_output():
    """When this fails, raise VERSION, or users train on stale caches. Then update the pair."""
    # Drawings are hashed rather than pixels, which vary with the version of Pillow.
    drawn = []
    for seed in range(5):
        scene = random_scene(Random(seed), (320, 256), 1)
        for layer in render(scene, 0.3, np.random.default_rng(0)).layers:
            for colour, points in layer.drawing.polygons:
                drawn.append((colour, round(abs(layer.spot + sum(points)), 3)))
    assert (VERSION, hashlib.sha256(repr(drawn).encode()).hexdigest()[:12]) == (2, 'b8c92df8b163')


def test_an_interrupted_run_leaves_no_annotation_and_can_be_repeated(tmp_path, monkeypatch):
    frames = writing.frames

    def interrupted(settings):
        yield next(frames(settings))
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(writing, 'frames', interrupted)
        with pytest.raises(KeyboardInterrupt):
            generate(tmp_path / 'resumed', TINY)
    assert list(contents(tmp_path / 'resumed')) == ['Images/0_000000.jpg']
    for name in ('resumed', 'whole', 'whole'):
        generate(tmp_path / name, TINY)
    assert contents(tmp_path / 'resumed') == contents(tmp_path / 'whole')


@pytest.mark.parametrize('name', ['annotation.odgt', 'Images/0_000000.jpg'])
def test_a_users_file_is_never_replaced(tmp_path, name):
    (tmp_path / 'Images').mkdir()
    (tmp_path / name).write_bytes(b'mine')
    with pytest.raises(InputError, match=f'{name}: exists'):
        generate(tmp_path, TINY)
    assert contents(tmp_path) == {name: b'mine'}


@pytest.mark.parametrize('change', [{'seed': 1}, {'images': 2}, {'images': 4}, {'crowding': 2}])
def test_another_crowd_is_left_as_it_is(tmp_path, change):
    generate(tmp_path, TINY)
    before = contents(tmp_path)
    with pytest.raises(InputError, match='choose an empty folder'):
        generate(tmp_path, dataclasses.replace(TINY, **change))
    assert contents(tmp_path) == before


def test_a_file_in_place_of_the_folder_is_named(tmp_path):
    (tmp_path / 'notes').write_text('mine')
    with pytest.raises(InputError, match=r'notes.*Not a directory'):
        generate(tmp_path / 'notes', TINY)


@pytest.mark.parametrize(
    ('name', 'value', 'cause'),
    [
        ('images', 0, 'images must be a whole number from 1 to 100000, not 0'),
        ('images', 10**9, 'images'),
        ('images', 2.5, 'images'),
        ('images', True, 'images'),
        ('seed', -1, 'seed'),
        ('crowding', float('nan'), 'crowding'),
        ('crowding', '1', 'crowding'),
        ('clip_length', 61, 'clip_length'),
        ('depth', 'no', 'depth'),
        ('size', 320, 'size'),
        ('size', (4096, 2048), 'width'),
        ('size', (64, 32), 'height'),
        ('size', (640, 64), 'oblong'),
    ],
)
def test_bad_settings_are_refused(name, value, cause):
    with pytest.raises(InputError, match=cause):
        CrowdSettings(**{name: value})


def test_a_size_from_a_config_may_be_a_list():
    assert {CrowdSettings(size=[320, 256])} == {CrowdSettings()}
