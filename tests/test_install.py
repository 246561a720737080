"""Each way to install mmped, used from outside the checkout."""

import json
import shutil
import sysconfig
import venv
from pathlib import Path

import mmdet
import pytest

from mmped.annotations import crowd
from tests.processes import cfg_options, python, run
from tests.reference import CHECKOUT

pytestmark = pytest.mark.slow

STOCK_CONFIG = """
_base_ = 'mmdet::retinanet/retinanet_r18_fpn_1x_coco.py'
custom_imports = dict(imports=['mmped'])
model = dict(
    backbone=dict(init_cfg=None), bbox_head=dict(num_classes=1), test_cfg=dict(score_thr=0.0)
)
dataset = dict(
    _delete_=True,
    type='PedDataset',
    ann_file='crowd/annotation.odgt',
    data_prefix=dict(img='crowd/Images'),
    pipeline=[
        dict(type='LoadImageFromFile'),
        dict(type='LoadPedAnnotations'),
        dict(type='Resize', scale_factor=0.5),
        dict(type='PackPedInputs'),
    ],
)
train_dataloader = dict(dataset=dataset, num_workers=0, persistent_workers=False)
val_dataloader = dict(train_dataloader, dataset=dict(dataset, test_mode=True))
val_evaluator = dict(_delete_=True, type='PedMetric')
train_cfg = dict(max_epochs=1)
"""


@pytest.fixture(scope='module')
def source(tmp_path_factory):
    """A repository that holds the checkout's files as they are now."""
    folder = tmp_path_factory.mktemp('source')
    listed = run('git', 'ls-files', '-co', '--exclude-standard', cwd=CHECKOUT).stdout.splitlines()
    for name in (name for name in listed if (CHECKOUT / name).exists()):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(CHECKOUT / name, folder / name)
    author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com']
    for command in (['init'], ['add', '.'], [*author, 'commit', '-m', 'test']):
        run('git', *command, cwd=folder)
    return folder


def environment(folder, with_stack=True):
    """A new environment's bin folder. It borrows our packages, but for mmped itself."""
    venv.create(folder, symlinks=True)
    if with_stack:
        borrowed = folder / 'borrowed'
        borrowed.mkdir()
        for package in Path(sysconfig.get_path('purelib')).iterdir():
            if 'mmped' not in package.name:
                (borrowed / package.name).symlink_to(package)
        (next(folder.glob('lib/*/site-packages')) / 'stack.pth').write_text(str(borrowed))
    return folder / 'bin'


def install(bin_folder, *arguments):
    python('-m', 'pip', '--python', bin_folder / 'python', 'install', *arguments)


@pytest.mark.parametrize('way', ['wheel', 'git', 'editable'])
def test_mim_and_our_command_work(way, source, tmp_path):
    bin_folder = environment(tmp_path / 'env')
    if way == 'wheel':
        # Through the source distribution, which must then be complete too.
        python('-m', 'build', '--no-isolation', '--outdir', tmp_path, source)
        install(bin_folder, '--no-deps', next(tmp_path.glob('*.whl')))
    elif way == 'git':
        install(bin_folder, '--no-deps', f'git+{source.as_uri()}')
    else:
        install(bin_folder, '--no-deps', '--editable', source)

    def call(program, *arguments):
        return run(bin_folder / program, *arguments, cwd=tmp_path).stdout

    where = call('python', '-c', 'import mmped; print(mmped.__file__)')
    assert where.startswith(str(source if way == 'editable' else tmp_path))
    name = 'csp_r18_quickstart'
    assert name in call('mmped', 'models')
    assert name in call('python', '-m', 'mim', 'search', 'mmped')

    config, checkpoint = f'configs/csp/{name}.py', f'work_dirs/{name}/iter_4.pth'
    call('python', '-m', 'mim', 'train', 'mmped', config, '--gpus', 0, *cfg_options())
    test = ['test', 'mmped', config, '--checkpoint', checkpoint, *cfg_options()]
    assert 'ped/mr' in call('python', '-m', 'mim', *test)
    assert 'iter: 4' in call('mmped', 'train', name, '--resume', *cfg_options())
    assert 'ped/mr' in call('mmped', 'test', name, checkpoint, *cfg_options())

    crowd.generate(tmp_path / 'crowd', crowd.CrowdSettings(images=2))
    (tmp_path / 'stock.py').write_text(STOCK_CONFIG)
    train = Path(mmdet.__file__).parent / '.mim' / 'tools' / 'train.py'
    assert 'ped/mr' in call('python', train, 'stock.py')
    if way == 'wheel':
        longer = ['--resume', '--cfg-options', 'train_cfg.max_epochs=2']
        assert 'resumed epoch: 1' in call('python', train, 'stock.py', *longer)


def test_without_the_stack_it_scores_and_says_how_to_train(source, tmp_path):
    bin_folder = environment(tmp_path / 'env', with_stack=False)
    install(bin_folder, '--no-compile', '--constraint', source / 'requirements/pinned.txt', source)
    box = [10, 10, 20, 50]
    (tmp_path / 'gt.odgt').write_text(
        json.dumps(dict(ID='a', gtboxes=[dict(tag='person', fbox=box)]))
    )
    (tmp_path / 'dt.jsonl').write_text(json.dumps(dict(ID='a', dtboxes=[dict(box=box, score=0.9)])))
    mmped = bin_folder / 'mmped'
    scored = run(mmped, 'eval', 'generic', 'gt.odgt', 'dt.jsonl', '--json', cwd=tmp_path)
    assert json.loads(scored.stdout)[0]['subsets']['All']['ap'] == 1

    (message,) = run(mmped, 'train', 'csp_r18_quickstart', check=False).stdout.splitlines()
    assert all(f'{name} is not installed' in message for name in ('torch', 'mmcv', 'mmdet'))
    assert 'Fix it with: pip install' in message
