"""Runs the commands and the Python of every page, in order, among stand-ins for the user's files.

Training is cut to a step. A command that needs a benchmark's dataset or somebody else's checkpoint
must get as far as asking for it.
"""

import json
import re
import shlex
import shutil
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest
import torch
from mmdet.registry import MODELS

from mmped import apis
from mmped.annotations import read_annotations
from mmped.cli import main
from tests import native_files
from tests.processes import free_port, run
from tests.reference import CHECKOUT
from tests.trajectory.native_files import people_text

PAGES = sorted(
    [*CHECKOUT.glob('*.md'), *CHECKOUT.glob('docs/*.md'), *CHECKOUT.glob('configs/*/*.md')]
)
BLOCK = re.compile(r'^```(bash|python)\n(.*?)^```', re.MULTILINE | re.DOTALL)
NOT_OURS = re.compile(r'data/(?!mot)|(theirs|ours|sparse_rcnn)\.pth', re.IGNORECASE)
# tests/test_install.py and tests/engine/test_processes.py run these, with real arguments.
ELSEWHERE = re.compile(r'^(source |pip |MODEL=)|\bCONFIG\b')
LAUNCHERS = {'mim': [sys.executable, '-m', 'mim'], 'python': [sys.executable]}


def name_of(page):
    return str(page.relative_to(CHECKOUT))


@pytest.mark.parametrize('page', PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r'\]\((?!https?:)([^)#]*)#?([^)]*)\)', page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            titles = re.findall(r'^#+ (.*)', path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r'[^\w -]', '', t.lower()).replace(' ', '-') for t in titles]


def write_users_files(folder):
    def results(name, labels):
        box = dict(image_id=labels.image_ids[0], category_id=labels.category_ids[0], score=0.9)
        native_files.write(folder / name, json.dumps([dict(box, bbox=[100, 10, 40, 100])]))

    city = native_files.citypersons(folder)
    shutil.copytree(folder, folder / 'CityPersons/annotations')
    for name in ('mgan.json', 'detections.json'):
        results(name, read_annotations(city))
    run('gzip', '--keep', shutil.copy(folder / 'mgan.json', folder / 'csp.json'))
    native_files.caltech(folder)
    for name in ('RPN+BF', 'F-DNN'):
        native_files.write(folder / 'res' / name / 'set06/V000.txt', '30,10,20,41,100,0.5\n')
    native_files.crowdhuman(folder).rename(folder / 'annotation_val.odgt')
    found = dict(ID='a,1', width=640, height=480, dtboxes=[dict(box=[100, 10, 40, 100], score=0.9)])
    native_files.write(folder / 'detections.jsonl', json.dumps(found))

    images = [dict(id=1, file_name='1.jpg', width=160, height=120)]
    person = dict(id=1, image_id=1, category_id=1, bbox=[10, 10, 40, 100])
    labels = dict(images=images, annotations=[person], categories=[dict(id=1, name='person')])
    for name in ('my_labels', 'labels', 'my_data/train', 'my_data/val'):
        native_files.write(folder / f'{name}.json', json.dumps(labels))
    native_files.write(folder / 'mine.json', json.dumps(dict(subsets=dict(All={}))))
    for name in ('street.jpg', 'photos/1.jpg', 'my_data/images/1.jpg'):
        native_files.picture(folder / name, (160, 120))
    for split in ('train', 'val'):
        for sequence in native_files.mot(folder / 'data/mot' / split).iterdir():
            for frame in (1, 2):
                native_files.picture(sequence / f'img1/{frame:06}.jpg')

    frames = sorted((folder / 'data/mot').glob('val/*/img1/*'))
    images = [
        dict(id=n, file_name=str(path.relative_to(folder / 'data/mot/val')), width=640, height=480)
        for n, path in enumerate(frames, 1)
    ]
    text = json.dumps(dict(labels, images=images))
    native_files.write(folder / 'data/mot/annotations/val.json', text)
    (folder / 'FOLDER').symlink_to('data')

    video = cv2.VideoWriter(
        str(folder / 'clip.mp4'), cv2.VideoWriter.fourcc(*'mp4v'), 5, (160, 120)
    )
    video.write(np.zeros((120, 160, 3), np.uint8))
    video.release()
    native_files.write(folder / 'ground.txt', '0.02 0 0\n0 0.02 0\n0 0 1\n')
    native_files.write(folder / 'walkers.txt', people_text())
    scene = dict(past=[[[0, 0], [3, 0]]], step_s=0.5, kinds='vehicle', lanes=[[[0, 0], [50, 0]]])
    native_files.write(folder / 'scene.json', json.dumps(scene))
    for name in ('configs', 'tools'):
        (folder / name).symlink_to(CHECKOUT / name)


def users_variables():
    boxes, scores = torch.tensor([[0.0, 0, 4, 10]]), torch.ones(1)
    picture = np.zeros((64, 64, 3), np.uint8)
    return dict(
        **dict.fromkeys(('boxes', 'visible_boxes', 'head_boxes'), boxes),
        **dict.fromkeys(('scores', 'densities', 'proposal_numbers'), scores),
        **dict(rgb_array=picture, resized_rgb=picture, pipeline=[]),
    )


def shrinking(config):
    """Options that make a config's run a moment long."""
    cfg = apis.load_config(config)
    options = {'train_cfg.max_iters': 1} if 'max_iters' in cfg.train_cfg else {}
    for split in ('train', 'val', 'test'):
        loader = cfg.get(f'{split}_dataloader') or dict(dataset={})
        if 'crowd_cfg' in loader['dataset']:
            options[f'{split}_dataloader.dataset.crowd_cfg.images'] = 4
        elif 'count' in loader['dataset'].get('source', {}):
            options[f'{split}_dataloader.dataset.source.count'] = 4
    return options | {'train_dataloader.batch_size': 1}


def provide_checkpoints(text):
    """What an earlier, whole run would have left."""
    for path in map(Path, re.findall(r'work_dirs/[\w-]+/iter_\d+\.pth', text)):
        if not path.exists():
            name, first = path.parent.name, path.with_name('iter_1.pth')
            if not first.exists():
                apis.train(apis.load_config(name, shrinking(name)))
            if path != first:
                shutil.copy(first, path)


def check_command(line, capsys):
    words = [word for word in shlex.split(line, comments=True) if not re.match(r'[A-Z_]+=', word)]
    if words[0] == 'make':
        run(*words, '--dry-run', cwd=CHECKOUT)
    elif script := re.search(r'tools.benchmarks.(\w+)', line):
        # They take minutes to hours, so only their flags are checked.
        folder = CHECKOUT / 'tools/benchmarks'
        source = next(
            path
            for path in (folder / f'{script[1]}.py', folder / script[1] / '__main__.py')
            if path.exists()
        )
        assert all(f"'{word}'" in source.read_text() for word in words if word.startswith('--'))
    else:
        status, message = call(words, capsys)
        assert status == 0 or NOT_OURS.search(message), message


def call(words, capsys):
    provide_checkpoints(' '.join(words))
    if words[-1].endswith('.onnx') and not Path(words[-1]).exists():
        name = Path(words[-1]).stem
        call(['mmped', 'export', name, f'work_dirs/{name}/iter_1.pth'], capsys)
    if any(re.search(r'(^|[/_])(train|test)(\.py|\.sh)?$', word) for word in words[:2]):
        config = next(
            word for word in words[1:] if re.search(r'_r\d|_vgg|_hrnet|^my_|^laformer', word)
        )
        words += ['--cfg-options', *(f'{key}={value}' for key, value in shrinking(config).items())]
    if words[0] == 'mmped':
        return main(words[1:]), capsys.readouterr().err
    if 'dist_' in words[0]:
        words[2] = '1'
    done = run(*LAUNCHERS.get(words[0], words[:1]), *words[1:], check=False, PORT=free_port())
    return done.returncode, done.stdout


def check_python(code):
    if code.startswith('_base_'):
        config = Path('my_config.py')
        config.write_text(code.replace('path/to', str(CHECKOUT)))
        assert MODELS.build(apis.load_config(config).model)
        return
    variables = users_variables()
    if 'evaluate_arrays' in code:
        variables.update(
            people=[[[0, 0, 4, 10]]], boxes=[[[0, 0, 4, 10]]], scores=[[1]], flags=[[0]]
        )
    shrunk = {"{'train_cfg.max_iters': 200}": repr(shrinking('csp_r18_quickstart'))}
    for long, short in {**shrunk, 'iter_200': 'iter_1', 'images=500': 'images=2'}.items():
        code = code.replace(long, short)
    exec(code, variables)


@pytest.mark.slow
@pytest.mark.parametrize(
    'page', [page for page in PAGES if BLOCK.search(page.read_text())], ids=name_of
)
def test_a_page_works(page, tmp_path, monkeypatch, capsys):
    write_users_files(tmp_path)
    monkeypatch.chdir(tmp_path)
    for language, code in BLOCK.findall(page.read_text()):
        if language == 'python':
            check_python(code)
            continue
        for line in filter(None, code.replace('\\\n', ' ').splitlines()):
            if not ELSEWHERE.search(line):
                check_command(line, capsys)
