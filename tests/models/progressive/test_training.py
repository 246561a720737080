"""Shipped configs through the runner: they train, predict and are scored."""

import json

import pytest
import torch
from PIL import Image

from mmped import apis
from tests.models.progressive.helpers import PEOPLE, SHAPE

pytestmark = pytest.mark.slow


def short(name, folder, **options):
    cfg = apis.load_config(name, {'randomness.seed': 0, **options})
    cfg.work_dir = str(folder)
    cfg.model.backbone.init_cfg = None
    if 'quickstart' in name:
        cfg.train_cfg.max_iters, cfg.param_scheduler = 4, None
        for split in ('train', 'val', 'test'):
            cfg[f'{split}_dataloader'].dataset.crowd_cfg.images = 4
    return cfg


@pytest.mark.parametrize('host', ['sparse-rcnn', 'deformable-detr', 'dino'])
@pytest.mark.usefixtures('amp_anywhere')
def test_quickstarts_in_mixed_precision(host, tmp_path):
    cfg = short(f'progressive-{host}_r18_quickstart', tmp_path, **{'model.test_cfg.score_thr': 0})
    apis.train(cfg, amp=True)
    assert 0 <= apis.test(cfg, tmp_path / 'iter_4.pth', amp=True)['ped/mr'] <= 1


def test_an_upgrade_changes_the_last_stage_and_nothing_else(tmp_path):
    before = apis.train(short('sparse-rcnn_r18_quickstart', tmp_path / 'base')).model.state_dict()
    options = {
        'load_from': str(tmp_path / 'base' / 'iter_4.pth'),
        'model.freeze_base': True,
        'model.progressive.drop_score': 0,  # four steps leave every score near the prior
    }
    cfg = short('progressive-sparse-rcnn_r18_quickstart', tmp_path / 'upgrade', **options)
    after = apis.train(cfg).model.state_dict()
    changed = [
        key for key in before.keys() & after.keys() if not torch.equal(before[key], after[key])
    ]
    assert changed
    assert all(key.startswith('roi_head.bbox_head.3.') for key in changed)


@pytest.mark.parametrize('name', ['sparse-rcnn_r50_300q', 'deformable-detr_r50'])
def test_coco_configs_with_all_classes(name, tmp_path, monkeypatch):
    root = tmp_path / 'coco'
    annotations = [
        dict(id=i, image_id=1, category_id=30 * i + 1, bbox=[x, y, 30, 60], area=1800, iscrowd=0)
        for i, (x, y, _, _) in enumerate(PEOPLE)
    ]
    labels = dict(
        images=[dict(id=1, file_name='1.jpg', height=SHAPE[0], width=SHAPE[1])],
        categories=[dict(id=i + 1, name=f'class {i}') for i in range(80)],
        annotations=annotations,
    )
    (root / 'annotations').mkdir(parents=True)
    for split in ('train2017', 'val2017'):
        (root / split).mkdir()
        Image.effect_noise(SHAPE[::-1], 50).save(root / split / '1.jpg')
        (root / 'annotations' / f'instances_{split}.json').write_text(json.dumps(labels))
    monkeypatch.setenv('MMPED_DATA', str(tmp_path))

    cfg = short(f'progressive-{name}_coco', tmp_path / 'run', **{'train_cfg.max_epochs': 1})
    cfg.model.update(width=32, ffn_width=32, num_stages=2, num_queries=20)
    cfg.model.progressive.drop_score = 0
    if 'detr' in name:
        cfg.model.num_encoder_layers = 1
    cfg.model.backbone.base_channels = 8
    cfg.model.neck.update(in_channels=[c // 8 for c in cfg.model.neck.in_channels], out_channels=32)
    apis.train(cfg)
    assert list((tmp_path / 'run').glob('best_ped_coco_ap_epoch_1.pth'))
