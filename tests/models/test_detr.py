import json

import pytest
import torch
from mmdet.registry import MODELS
from mmdet.structures import DetDataSample
from mmengine.structures import InstanceData

from mmped.apis import load_config
from mmped.cli import main
from tests.reference import reference


@pytest.fixture
def head():
    torch.manual_seed(0)
    model = load_config('detr_r50_person').model
    return MODELS.build(
        dict(model.bbox_head, classes=[3, 1], embed_dims=8, train_cfg=model.train_cfg)
    )


def test_the_kept_classes_keep_their_pretrained_probabilities(head):
    hidden = 5 * torch.randn(1, 2, 6, 8)
    every_class = torch.nn.functional.linear(hidden, head.fc_cls.weight, head.fc_cls.bias)
    kept = head(hidden)[0].softmax(3)[..., :2]
    torch.testing.assert_close(kept, every_class.softmax(3)[..., [3, 1]])


def test_an_ignore_region_is_no_background(head):
    nobody = InstanceData(bboxes=torch.zeros(0, 4), labels=torch.zeros(0, dtype=torch.long))
    sample = DetDataSample(metainfo=dict(img_shape=(40, 60)), gt_instances=nobody)
    hidden = torch.randn(1, 1, 6, 8)
    assert head.loss(hidden, [sample])['loss_cls'] > 0
    sample.ignored_instances = InstanceData(bboxes=torch.tensor([[0.0, 0, 60, 40]]))
    assert head.loss(hidden, [sample])['loss_cls'] == 0


@pytest.mark.slow
@pytest.mark.reference
def test_the_default_model_finds_real_people_with_no_training(tmp_path, capsys):
    folder = reference('images') / 'mot'
    labels = json.loads((folder / 'annotations' / 'val.json').read_bytes())
    labels['images'] = labels['images'][:: len(labels['images']) // 3]
    ids = {image['id'] for image in labels['images']}
    labels['annotations'] = [box for box in labels['annotations'] if box['image_id'] in ids]
    (tmp_path / 'labels.json').write_text(json.dumps(labels))

    pictures = [str(folder / image['file_name']) for image in labels['images']]
    assert main(['detect', *pictures, '--out', str(tmp_path)]) == 0
    capsys.readouterr()
    files = [str(tmp_path / name) for name in ('labels.json', 'detections.json')]
    assert main(['eval', 'generic', *files, '--json']) == 0
    scores, *_ = json.loads(capsys.readouterr().out)[0]['subsets'].values()
    assert scores['ap'] > 0.6
