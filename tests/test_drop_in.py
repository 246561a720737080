"""The drop-in configs, under MMDetection's own train.py."""

import json
from pathlib import Path

import mmdet
import pytest
from mmdet.datasets import CocoDataset

from mmped import zoo
from mmped.annotations import crowd, read_annotations
from tests.processes import python

pytestmark = pytest.mark.slow

DROP_INS = [
    path for path in zoo.shipped_configs() if path.read_text().startswith("_base_ = 'mmdet::")
]
TRAIN = Path(mmdet.__file__).parent / '.mim' / 'tools' / 'train.py'


@pytest.fixture(scope='module')
def project(tmp_path_factory):
    """A folder with two generated crowds where the stock configs look for COCO."""
    folder = tmp_path_factory.mktemp('project')
    root = folder / 'data' / 'coco'
    record = read_annotations(crowd.generate(root, crowd.CrowdSettings(images=2, crowding=0.3)))
    images = [
        dict(id=i, file_name=name, width=320, height=256)
        for i, name in enumerate(record.file_names)
    ]
    columns = (record.image_index, record.full, record.visible, record.ignore)
    boxes = [
        dict(id=i, image_id=image, category_id=1, bbox=full, vis_bbox=visible, iscrowd=int(ignore))
        | dict(area=full[2] * full[3])
        for i, (image, full, visible, ignore) in enumerate(
            zip(*(column.tolist() for column in columns), strict=True), 1
        )
    ]
    categories = [
        dict(id=i, name=name) for i, name in enumerate(CocoDataset.METAINFO['classes'], 1)
    ]
    (root / 'annotations').mkdir()
    for split in ('train2017', 'val2017'):
        (root / split).symlink_to('Images')
        labels = dict(info={}, images=images, annotations=boxes, categories=categories)
        (root / 'annotations' / f'instances_{split}.json').write_text(json.dumps(labels))
    return folder


@pytest.mark.parametrize('config', DROP_INS, ids=lambda path: path.stem)
def test_it_trains_and_validates(config, project):
    options = {
        'train_cfg.max_epochs': 1,
        'default_hooks.logger.interval': 1,
        'default_hooks.checkpoint': None,
        'model.backbone.init_cfg': None,
        'model.backbone.base_channels': 8,
        'model.neck.in_channels': [32, 64, 128, 256],
        'train_dataloader.dataset.pipeline.2.scale': (160, 128),
        'val_dataloader.dataset.pipeline.1.scale': (160, 128),
    }
    given = [f'{key}={value}'.replace(' ', '') for key, value in options.items()]
    log = python(TRAIN, config, '--cfg-options', *given, cwd=project).stdout
    term = dict(repulsion_loss='loss_rep_box', adaptive_nms='loss_density', r2nms='loss_visible')
    assert f'{term[config.parent.name]}: ' in log
    assert 'loss: nan' not in log
    assert 'Epoch(val) [1][2/2]' in log
