import json
import pickle
import shutil
from uuid import uuid4

import pytest
import torch
from mmdet.apis import DetInferencer
from mmengine.hooks import Hook
from mmengine.registry import HOOKS
from mmengine.runner import Runner

from mmped import apis
from mmped.cli import main
from mmped.engine.checkpoints import latest_checkpoint
from mmped.errors import InputError
from tests.processes import QUICKSTART, TINY, cfg_options


@HOOKS.register_module(force=True)
class Witness(Hook):
    """Notes what training sees, and reports the miss rates that it is told to."""

    priority = 'HIGH'

    def __init__(self, miss_rates=()):
        self.miss_rates = list(miss_rates)
        self.images, self.dtypes = [], set()

    def before_train(self, runner):
        runner.model.neck.register_forward_hook(
            lambda neck, _, out: self.dtypes.add((neck.training, out[0].dtype))
        )

    def before_train_iter(self, runner, batch_idx, data_batch=None):
        self.images.append([sample.img_id for sample in data_batch['data_samples']])

    def after_val_epoch(self, runner, metrics=None):
        if self.miss_rates:
            metrics['ped/mr'] = self.miss_rates.pop(0)


def config(work_dir, miss_rates=(), **options):
    cfg = apis.load_config(QUICKSTART, {**TINY, 'work_dir': str(work_dir), **options})
    cfg.experiment_name = uuid4().hex  # mmengine shares state between runs of one name and second
    cfg.custom_hooks.append(dict(type='Witness', miss_rates=miss_rates))
    return cfg


def witness(runner):
    return next(hook for hook in runner.hooks if isinstance(hook, Witness))


def saved(folder):
    return sorted(path.name for path in folder.glob('*.pth'))


@pytest.fixture(scope='module')
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp('trained')
    cfg = config(folder, [0.6, 0.4, 0.5], **{'train_cfg.max_iters': 6})
    return folder, witness(apis.train(cfg))


def test_the_best_checkpoint_has_the_lowest_miss_rate(trained):
    assert saved(trained[0]) == ['best_ped_mr_iter_4.pth', 'iter_4.pth', 'iter_6.pth']


def test_our_checkpoints_need_no_loader_of_ours(trained):
    checkpoint = torch.load(trained[0] / 'iter_6.pth', weights_only=True)
    assert checkpoint['meta']['iter'] == 6


def test_resuming_elsewhere_continues_the_data_and_spares_the_old_run(trained, tmp_path):
    folder, first = trained
    before = saved(folder)
    cfg = config(tmp_path, [0.1], **{'train_cfg.max_iters': 6})
    runner = apis.train(cfg, resume=str(folder / 'iter_4.pth'))
    assert witness(runner).images == first.images[4:]
    assert saved(folder) == before
    assert saved(tmp_path) == ['best_ped_mr_iter_6.pth', 'iter_6.pth']


def test_a_moved_folder_or_a_torn_pointer_still_resumes(trained, tmp_path):
    moved = shutil.copytree(trained[0], tmp_path / 'moved')
    assert latest_checkpoint(moved) == moved / 'iter_6.pth'
    (moved / 'last_checkpoint').write_text('')
    assert latest_checkpoint(moved) == moved / 'iter_6.pth'


def test_resuming_before_the_first_save_keeps_the_initial_weights(trained, tmp_path):
    start = trained[0] / 'iter_6.pth'
    cfg = config(tmp_path, load_from=str(start), **{'optim_wrapper.optimizer.lr': 0.0})
    runner = apis.train(cfg, resume='auto')
    assert len(witness(runner).images) == 4
    expected = torch.load(start)['state_dict']['neck.deconvs.0.weight']
    torch.testing.assert_close(runner.model.neck.deconvs[0].weight.cpu(), expected)


def test_a_failed_save_keeps_the_only_checkpoint(tmp_path, monkeypatch):
    def fill_the_disk(self, out_dir, filename, *args, **kwargs):
        if self.iter < 3:
            return save(self, out_dir, filename, *args, **kwargs)
        (tmp_path / filename).write_bytes(b'PK')
        raise OSError('No space left on device')

    save = Runner.save_checkpoint
    monkeypatch.setattr(Runner, 'save_checkpoint', fill_the_disk)
    with pytest.raises(OSError, match='No space'):
        apis.train(config(tmp_path, **{'default_hooks.checkpoint.max_keep_ckpts': 1}))
    assert torch.load(latest_checkpoint(tmp_path))['meta']['iter'] == 2
    assert not list(tmp_path.glob('.*'))


def test_resuming_never_executes_text_from_the_checkpoint(trained, tmp_path):
    checkpoint = torch.load(trained[0] / 'iter_4.pth')
    checkpoint['meta']['config'] = f'open({str(tmp_path / "ran")!r}, "w").close()'
    torch.save(checkpoint, tmp_path / 'iter_4.pth')
    assert apis.train(config(tmp_path), resume='auto').iter == 4
    assert not (tmp_path / 'ran').exists()


def test_a_checkpoint_of_mmdetections_own_runner_resumes_and_predicts(tmp_path):
    stock = Runner.from_cfg(config(tmp_path, **{'optim_wrapper.optimizer.fused': None}))
    stock.train()
    with pytest.raises(pickle.UnpicklingError):
        torch.load(tmp_path / 'iter_4.pth', weights_only=True)
    runner = apis.train(config(tmp_path, **{'train_cfg.max_iters': 5}), resume='auto')
    assert len(witness(runner).images) == 1

    image = stock.val_dataloader.dataset.get_data_info(0)['img_path']
    found = DetInferencer(config(tmp_path), str(tmp_path / 'iter_4.pth'), 'cpu', palette='random')
    assert len(found(image)['predictions'][0]['bboxes']) > 0


@pytest.mark.skipif(torch.cuda.is_available(), reason='--amp goes to the GPU')
def test_amp_stays_in_float32_on_a_cpu_that_would_crawl(tmp_path, monkeypatch):
    monkeypatch.setattr('mmped.ops.bfloat16.cpu_has_bfloat16', lambda: False)
    runner = apis.train(config(tmp_path), amp=True)
    assert witness(runner).dtypes == {(True, torch.float32), (False, torch.float32)}


@pytest.mark.usefixtures('amp_anywhere')
def test_amp_trains_in_half_precision_and_validates_in_full(tmp_path):
    half = torch.float16 if torch.cuda.is_available() else torch.bfloat16
    runner = apis.train(config(tmp_path), amp=True)
    assert witness(runner).dtypes == {(True, half), (False, torch.float32)}


def test_weights_that_do_not_fit_are_an_error(trained, tmp_path):
    cfg = config(tmp_path, **{'model.bbox_head.aspect_ratio': 0.41})
    with pytest.raises(InputError, match=r'iter_6.pth does not fit the config: 2 wrong shape'):
        apis.test(cfg, trained[0] / 'iter_6.pth')


@pytest.mark.parametrize('flag', ['--amp', '--tta', '--show-dir=pictures'])
@pytest.mark.usefixtures('amp_anywhere')
def test_the_test_commands_flags(trained, tmp_path, flag):
    out = tmp_path / 'predictions.pkl'
    checkpoint = trained[0] / 'iter_6.pth'
    arguments = [QUICKSTART, checkpoint, '--work-dir', tmp_path, '--out', out, flag]
    assert main(['test', *map(str, arguments), *cfg_options()]) == 0
    predictions = pickle.loads(out.read_bytes())
    assert [p['pred_instances']['bboxes'].dtype for p in predictions] == [torch.float32] * 5
    assert 'ped/mr' in json.loads(next(tmp_path.glob('*/2*.json')).read_text())
    assert len(list(tmp_path.glob('*/pictures/*'))) == (5 if 'show' in flag else 0)


def test_auto_scale_lr(tmp_path):
    arguments = ['train', str(QUICKSTART), '--work-dir', str(tmp_path), '--auto-scale-lr']
    assert main([*arguments, *cfg_options()]) == 0
    cfg = config(tmp_path)
    ratio = cfg.train_dataloader.batch_size / cfg.auto_scale_lr.base_batch_size
    group = torch.load(tmp_path / 'iter_4.pth')['optimizer']['param_groups'][0]
    assert group['initial_lr'] == pytest.approx(cfg.optim_wrapper.optimizer.lr * ratio)


def test_a_resize_that_would_tear_the_boxes_apart_is_refused(tmp_path):
    resize = dict(type='BatchSyncRandomResize', random_size_range=(64, 96))
    with pytest.raises(InputError, match='BatchSyncRandomResize'):
        apis.train(config(tmp_path, **{'model.data_preprocessor.batch_augments': [resize]}))


@pytest.mark.parametrize(
    ('model', 'cause'),
    [
        (dict(), 'has 2 classes and the model 1'),
        (
            dict(num_classes=2, branches=dict(visible=dict(type='PartBoxBranch'))),
            'has no visible boxes, which PartBoxBranch learns',
        ),
    ],
)
def test_labels_that_do_not_suit_the_model_are_refused(tmp_path, model, cause):
    labels = dict(
        images=[dict(id=1, file_name='a.jpg', width=64, height=64)],
        categories=[dict(id=1, name='person'), dict(id=2, name='rider')],
        annotations=[dict(id=1, image_id=1, category_id=2, bbox=[0, 0, 9, 9])],
    )
    (tmp_path / 'labels.json').write_text(json.dumps(labels))
    cfg = config(tmp_path, **{'model.bbox_head': model})
    cfg.train_dataloader.dataset = dict(type='PedDataset', ann_file=str(tmp_path / 'labels.json'))
    with pytest.raises(InputError, match=cause):
        apis.train(cfg)


def test_training_with_nothing_to_learn_from_is_refused(tmp_path):
    with pytest.raises(InputError, match='holds nobody to learn from'):
        apis.train(config(tmp_path, **{'train_dataloader.dataset.height': (1000, None)}))
    frozen = {'work_dir': str(tmp_path), 'train_dataloader.dataset.crowd_cfg.images': 2}
    frozen |= {'model.freeze_base': True, 'model.backbone.init_cfg': None}
    with pytest.raises(InputError, match='would freeze random weights'):
        apis.train(apis.load_config('progressive-sparse-rcnn_r18_quickstart', frozen))


def test_a_trial_run_may_end_during_the_warm_up(tmp_path):
    long_warm_up = {'param_scheduler.0.end': 30, 'param_scheduler.1.begin': 30}
    assert apis.train(config(tmp_path, **long_warm_up)).iter == 4
    longer = config(tmp_path, **long_warm_up, **{'train_cfg.max_iters': 5})
    assert apis.train(longer, resume='auto').iter == 5
