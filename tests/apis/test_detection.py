import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from mmengine.dataset import Compose, pseudo_collate
from PIL import ExifTags, Image

from mmped.apis import Detector
from mmped.cli import main
from mmped.deploy.structures import Frame
from mmped.deploy.torch_model import TorchModel, to_people
from mmped.errors import InputError
from mmped.video.frames import VideoFile
from tests.detectors import (
    RedBoxes,
    noise,
    painted,
    random_detector,
    share_alike,
    use_red_boxes,
    write_video,
)

BOX = [16, 32, 48, 96]
PICTURE = painted(BOX)
GREY = PICTURE[:, :, 0]


@pytest.fixture
def red(monkeypatch):
    return use_red_boxes(monkeypatch)


def save(path, pixels=PICTURE, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(path, **options)
    return path


def as_in_testing(cfg, model, path):
    sample = Compose(cfg.test_dataloader.dataset.pipeline)(dict(img_path=str(path), img_id=0))
    with torch.no_grad():
        return to_people(model.test_step(pseudo_collate([sample]))[0].pred_instances)


def test_it_finds_what_mmped_test_does(tmp_path):
    cfg, model = random_detector('csp_r18_realtime_mot')
    torch.save(dict(state_dict=model.state_dict()), tmp_path / 'csp.pth')
    path = save(tmp_path / 'a.png', noise(60, 400))
    (found,) = Detector(cfg, tmp_path / 'csp.pth', min_score=0)(path)
    assert share_alike(found, as_in_testing(cfg, model, path)) >= 0.95
    with pytest.raises(InputError, match=r'does not fit csp_r18_quickstart\.py'):
        Detector('csp_r18_quickstart', tmp_path / 'csp.pth')
    with pytest.raises(InputError, match='needs a checkpoint'):
        Detector('detr_r50_mot')


def test_a_cpu_without_bfloat16_says_so_and_uses_float32(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr('mmped.ops.bfloat16.cpu_has_bfloat16', lambda: False)
    cfg, model = random_detector('csp_r18_quickstart')
    torch.save(dict(state_dict=model.state_dict()), tmp_path / 'csp.pth')
    (plain,), (asked,) = (
        Detector(cfg, tmp_path / 'csp.pth', min_score=0, bfloat16=half, device='cpu')(noise(64, 64))
        for half in (False, True)
    )
    assert asked.scores.tolist() == plain.scores.tolist() != []
    assert 'no bfloat16' in caplog.text


def test_a_temporal_model_sees_the_frames_before(tmp_path):
    cfg, model = random_detector('tll-tfa_r18_quickstart')
    frames = [Frame(noise(64, 64, seed), number=seed + 1) for seed in range(3)]
    paths = [save(tmp_path / f'{i}.png', frame.pixels) for i, frame in enumerate(frames)]
    ours = TorchModel(model, cfg)
    *_, last, alone = ours(frames[:2]) + ours([frames[2], replace(frames[2], number=0)])
    np.testing.assert_allclose(last.scores, as_in_testing(cfg, model, paths[2]).scores, rtol=1e-3)
    assert not np.array_equal(last.scores, alone.scores)


def test_every_kind_of_picture_gives_the_same_box(red, tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    inputs = [
        save(tmp_path / 'turned.JPG', np.rot90(GREY), exif=exif),
        save(tmp_path / 'grey.png', GREY),
        save(tmp_path / 'rgba.png', np.dstack([PICTURE, np.full_like(GREY, 255)])),
        save(tmp_path / '16 bits.png', GREY.astype(np.uint16) * 200 + 3000),
        save(tmp_path / '12 bits.tif', GREY.astype(np.uint16) * 14 + 300),
        Image.fromarray(PICTURE).convert('P'),
        GREY,
        PICTURE / 255,
        PICTURE[None],
        torch.tensor(PICTURE),
    ]
    assert [people.boxes.tolist() for people in red()(inputs)] == [[BOX]] * len(inputs)


@pytest.mark.parametrize(
    ('given', 'cause'),
    [
        (PICTURE.transpose(2, 0, 1), 'has shape'),
        (PICTURE * 1.0, 'between 0 and 1'),
        (3, 'not a path'),
        (np.zeros((1, 5000)), 'oblong'),
    ],
)
def test_what_is_no_picture_is_refused(red, given, cause):
    with pytest.raises(InputError, match=cause):
        red()(given)


def test_batches_hold_one_size_and_are_read_as_needed(red):
    detector = red(batch_size=3)
    pictures = iter([PICTURE] * 4 + [PICTURE[:100]] * 2)
    stream = detector.stream(pictures)
    next(stream)
    assert pictures.__length_hint__() == 3
    assert len(list(stream)) == 5
    assert detector.model.batches == [3, 1, 2]


def test_the_command_names_bad_files_and_processes_the_rest(red, tmp_path, capfd):
    folder, out = tmp_path / 'in', tmp_path / 'in' / 'out'
    good = [save(folder / name) for name in ('a/1.jpg', 'a/1.png', 'b/1.jpg')]
    video = write_video(folder / 'clip.avi', [PICTURE] * 3)
    (folder / 'cut.jpg').write_bytes(good[0].read_bytes()[:700])
    (folder / 'text.mp4').write_text('no video')
    for _ in range(2):  # the second run must not read the first one's drawings
        assert main(['detect', str(folder), str(tmp_path / 'absent.png'), '--out', str(out)]) == 1
        errors = capfd.readouterr().err
        assert all(name in errors for name in ('cut.jpg', 'text.mp4', 'absent.png'))

    results = json.loads((out / 'detections.json').read_bytes())
    names = [f'{video}#1', f'{video}#2', f'{video}#3', *map(str, good)]
    assert [result['file_name'] for result in results] == names
    assert len({result['image_id'] for result in results}) == len(names)
    assert results[-2]['bbox'] == [16, 32, 32, 64]
    assert results[-2]['category_id'] == 1
    assert len(list(out.rglob('*_detections.*'))) == 4
    assert len(list(VideoFile(next(out.rglob('*.mp4'))))) == 3
    assert np.array(Image.open(next(out.rglob('*.png'))))[60, 16, 1] > 200


def test_results_survive_a_run_that_reads_nothing(red, tmp_path):
    assert red().write(save(tmp_path / 'a.png', 0 * PICTURE), tmp_path) == (1, 0)
    (tmp_path / 'a.png').write_text('no picture')
    with pytest.raises(InputError, match='nothing was written'):
        red().write(tmp_path / 'a.png', tmp_path, on_error=lambda _: None)
    assert json.loads((tmp_path / 'detections.json').read_bytes()) == []


def test_visible_and_head_boxes_reach_the_file(red, tmp_path, monkeypatch):
    people = RedBoxes().find(PICTURE)
    parts = replace(people, visible_boxes=people.boxes / 2, head_boxes=people.boxes * np.nan)
    monkeypatch.setattr(RedBoxes, 'find', lambda *_: parts)
    red().write(save(tmp_path / 'a.png'), tmp_path)
    (result,) = json.loads((tmp_path / 'detections.json').read_bytes())
    assert result['vbox'] == [8, 16, 16, 32]
    assert 'hbox' not in result


def test_a_video_that_breaks_off_is_told(red, tmp_path):
    video = write_video(tmp_path / 'clip.avi', [noise(64, 64, seed) for seed in range(40)])
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    errors = []
    assert 0 < len(red()(video, on_error=errors.append)) < 40
    assert 'of 40 frames read' in str(errors[0])
