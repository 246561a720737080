"""Each benchmark's base config opens its download, and CSP's recipes are the paper's."""

import shutil

import pytest
from mmdet.registry import DATA_SAMPLERS, DATASETS, TRANSFORMS
from mmengine import Config
from mmengine.registry import init_default_scope

from mmped.annotations import read_annotations
from mmped.evaluation import get_protocol
from mmped.registry import register_all
from tests import native_files
from tests.reference import CHECKOUT


def citypersons(root):
    path = native_files.citypersons(root / 'CityPersons' / 'annotations')
    shutil.copy(path, path.with_name('anno_train.mat'))


def caltech(root):
    native_files.caltech(root / 'Caltech', sets=(0, 6))
    for name in ('set00', 'set06'):
        native_files.seq(root / 'Caltech' / name / 'V000.seq', size=(640, 480))


def caltech_new(root):
    caltech(root)
    native_files.caltech_text(root / 'Caltech' / 'anno_train10x_alignedby_RotatedFilters', 0)
    native_files.caltech_text(root / 'Caltech' / 'anno_test_1xnew')


def widerperson(root):
    path = native_files.widerperson(root / 'WiderPerson')
    shutil.copy(path, path.with_name('train.txt'))


def eurocity(root):
    for split in ('train', 'val'):
        native_files.eurocity(root / 'ECP' / 'day' / 'labels' / split)


def inria(root):
    for split in ('Train', 'Test'):
        native_files.pascal(root / 'INRIAPerson' / split / 'annotations')


def pennfudan(root):
    for place, count in (('Fudan', 74), ('Penn', 96)):
        for number in range(count):
            name = f'{place}Ped{number:05d}'
            native_files.pascal(root / 'PennFudanPed' / 'Annotation', name, 'P/PNGImages')


# The writer of each download, and where its first validation image is.
DOWNLOADS = {
    citypersons: 'CityPersons/leftImg8bit/val/ulm/ulm_1_leftImg8bit.png',
    caltech: 'Caltech/set06/V000.seq#29',
    caltech_new: 'Caltech/set06/V000.seq#29',
    widerperson: 'WiderPerson/Images/000040.jpg',
    eurocity: 'ECP/day/img/val/roma/roma_00001.png',
    inria: 'INRIAPerson/Test/pos/crop001.png',
    pennfudan: 'PennFudanPed/PNGImages/FudanPed00000.png',
}


@pytest.fixture
def load(tmp_path, monkeypatch):
    register_all()
    init_default_scope('mmdet')
    monkeypatch.setenv('MMPED_DATA', str(tmp_path))
    return lambda name: Config.fromfile(CHECKOUT / 'configs' / f'{name}.py')


@pytest.mark.parametrize('download', DOWNLOADS, ids=lambda writer: writer.__name__)
def test_a_base_config_opens_its_download(download, load, tmp_path):
    download(tmp_path)
    cfg = load(f'_base_/datasets/{download.__name__}')
    train, val = (DATASETS.build(cfg[f'{s}_dataloader'].dataset) for s in ('train', 'val'))
    assert val.get_data_info(0)['img_path'] == str(tmp_path / DOWNLOADS[download])
    for dataset in (train, val):
        path = tmp_path / dataset.get_data_info(0)['img_path']
        if '#' not in path.name:
            native_files.picture(path)
        assert len(dataset[0]['data_samples'].gt_instances) > 0
    origin = val.metainfo['annotations']
    record = read_annotations(origin['path'], **origin['options'])
    assert get_protocol(cfg.val_evaluator.protocol, record.format).subsets


def test_a_frame_is_loaded_from_its_video(load, tmp_path):
    caltech(tmp_path)
    dataset = DATASETS.build(load('_base_/datasets/caltech').val_dataloader.dataset)
    assert dataset[1]['inputs'][:, 0, 0].tolist() == pytest.approx([0, 0, 4 * 59], abs=2)


def test_datasets_can_be_concatenated(load, tmp_path):
    parts = []
    for download in (citypersons, caltech, widerperson):
        download(tmp_path)
        parts.append(load(f'_base_/datasets/{download.__name__}').train_dataloader.dataset)
    joined = DATASETS.build(dict(type='ConcatDataset', datasets=parts))
    assert len(joined) == 2 + 20 + 2
    assert len(joined[2]['data_samples'].gt_instances) == 2


@pytest.mark.parametrize(
    ('name', 'crop', 'batch', 'rate', 'iterations', 'threshold'),
    [
        ('citypersons', (1280, 640), 8, 2e-4, 37500, 0.1),
        ('pedestron_citypersons', (1280, 640), 8, 2e-4, 37500, 0.1),
        ('caltech', (448, 336), 16, 1e-4, 15000, 0.01),
    ],
)
def test_csp_follows_its_paper(name, crop, batch, rate, iterations, threshold, load):
    cfg = load(f'csp/csp_r50_{name}')
    assert cfg.optim_wrapper.optimizer == dict(type='Adam', lr=rate)
    assert not cfg.get('param_scheduler')
    assert (cfg.auto_scale_lr.base_batch_size, cfg.train_cfg.max_iters) == (batch, iterations)
    assert cfg.custom_hooks == [dict(type='EMAHook', momentum=0.001, update_buffers=True)]
    assert (cfg.model.test_cfg.score_thr, cfg.model.test_cfg.nms.iou_threshold) == (threshold, 0.5)
    assert cfg.model.bbox_head.aspect_ratio == 0.41
    assert dict(type='Resize', scale_factor=1.0) in cfg.test_dataloader.dataset.pipeline
    assert cfg.val_evaluator.protocol in name

    dataset = cfg.train_dataloader.dataset
    for part in dataset.get('datasets', [dataset]):
        cut, gain, flip = map(TRANSFORMS.build, part.pipeline[2:-1])
        assert (gain.gain, gain.prob, flip.prob) == ((0.5, 2), 0.5, 0.5)
        assert (tuple(cut.size), cut.ratio_range) == (crop, (0.4, 1.5))
        assert (cut.min_width, cut.min_area, cut.clip) == (16, 0.5, True)
        assert part.get('height') == (None if name == 'caltech' else (50, None))


def test_half_of_csps_caltech_batch_has_nobody(load, tmp_path):
    caltech_new(tmp_path)
    loader = load('csp/csp_r50_caltech').train_dataloader
    dataset = DATASETS.build(loader.dataset)
    sampler = iter(DATA_SAMPLERS.build(dict(loader.sampler, dataset=dataset, seed=0)))
    batch = [dataset.get_data_info(next(sampler)) for _ in range(loader.batch_size)]
    assert [bool(info['instances']) for info in batch].count(False) == 8
