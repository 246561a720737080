import json

import numpy as np
import pytest
from PIL import Image

from mmped.apis import Tracker
from mmped.cli import main
from mmped.errors import InputError
from mmped.video.association import Association
from mmped.video.frames import VideoFile
from tests.detectors import RedBoxes, painted, use_red_boxes, write_video

GROUND = np.diag([0.05, 0.05, 1])  # from above, with 20 pixels to the metre


@pytest.fixture
def red(monkeypatch):
    return use_red_boxes(monkeypatch)


def walk(frames, hidden=()):
    """Two people who pass each other at 2 pixels a frame, which at 10 frames a second is 1 m/s."""
    pairs = [
        [(10 + 2 * t, 10, 26 + 2 * t, 44), (130 - 2 * t, 70, 146 - 2 * t, 104)]
        for t in range(frames)
    ]
    return [painted(pair[1:] if t in hidden else pair) for t, pair in enumerate(pairs)]


def test_identities_last_through_hiding_and_a_flicker_gets_none(red):
    frames = walk(20, hidden=range(8, 12))
    frames[5][50:60, 5:15] = 255
    results = list(Tracker(red())(iter(frames), fps=10))
    assert [each.ids.tolist() for each in results] == [[1, 2]] * 8 + [[2]] * 4 + [[1, 2]] * 8
    assert results[-1].people.boxes[0].tolist() == [48, 10, 64, 44]
    assert not any(each.forecasts for each in results)


def test_a_long_track_keeps_no_long_history():
    association, people = Association(10, 0.5), RedBoxes().find(walk(1)[0])
    for _ in range(20):
        association.update(people)
    lists = [v for v in association._tracker.tracks[0].values() if isinstance(v, list)]
    assert max(map(len, lists)) == 2


@pytest.mark.parametrize('skip', [1, 2])
def test_walkers_are_forecast_to_walk_on_at_any_frame_rate(red, skip):
    *_, last = Tracker(red(), GROUND)(walk(32)[skip - 1 :: skip], fps=10 / skip)
    assert last.forecast_frame == last.frame.number
    for forecast, expected in zip(last.forecasts, [(6.0, 2.2), (1.8, 5.2)], strict=True):
        in_two_seconds = forecast.probabilities @ forecast.trajectories[:, 4]
        np.testing.assert_allclose(in_two_seconds, expected, atol=0.5)
    assert last.draw()[38:50, 110:125].any()


def test_a_box_without_legs_is_no_step_backwards(red):
    frames = walk(32)
    frames[-2][30:50] = 0
    *_, last = Tracker(red(), GROUND)(frames, fps=10)
    np.testing.assert_allclose(last.forecasts[0].past[-1], (4.0, 2.2), atol=0.01)


def test_pixels_are_never_passed_off_as_metres(red):
    with pytest.raises(InputError, match='makes people 34 m tall'):
        list(Tracker(red(), np.eye(3))(walk(12), fps=10))


def test_the_command_writes_motchallenge_text_a_video_and_forecasts(red, tmp_path, capsys):
    video = write_video(tmp_path / 'clip.avi', walk(12))
    assert main(['track', str(video), '--out', str(tmp_path)]) == 0
    assert '--ground' in capsys.readouterr().out
    assert not (tmp_path / 'clip_forecasts.jsonl').exists()
    rows = np.loadtxt(tmp_path / 'clip_tracks.txt', delimiter=',')
    assert rows.shape == (24, 10)
    np.testing.assert_allclose(rows[0], [1, 1, 11, 11, 16, 34, 0.9, -1, -1, -1], atol=1)
    drawn = VideoFile(tmp_path / 'clip_tracks.mp4')
    assert (drawn.length, drawn.fps) == (12, 10)

    np.savetxt(tmp_path / 'h.txt', GROUND)
    assert (
        main(['track', str(video), '--out', str(tmp_path), '--ground', str(tmp_path / 'h.txt')])
        == 0
    )
    last = json.loads((tmp_path / 'clip_forecasts.jsonl').read_text().splitlines()[-1])
    assert (last['frame'], last['id'], last['step_s']) == (12, 2, 0.4)
    assert np.shape(last['trajectories_m']) == (len(last['probabilities']), 12, 2)


def test_a_folder_is_read_in_order_up_to_a_damaged_frame(red, tmp_path, capsys):
    folder = tmp_path / 'street'
    folder.mkdir()
    for number, frame in enumerate(walk(12), 1):
        Image.fromarray(frame).save(folder / f'{number}.png')
    command = ['track', str(folder), '--out', str(tmp_path), '--no-draw']
    assert main(command) == 1
    assert 'fps' in capsys.readouterr().err

    (folder / 'seqinfo.ini').write_text('[Sequence]\nframeRate=10\n')
    (folder / '12.png').write_text('no picture')
    assert main(command) == 1
    assert '12.png' in capsys.readouterr().err
    rows = np.loadtxt(tmp_path / 'street_tracks.txt', delimiter=',')
    assert rows[rows[:, 1] == 1, 2].tolist() == list(range(11, 33, 2))
