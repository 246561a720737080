import json
from pathlib import Path

import pytest
import torch
from mmdet.datasets import AspectRatioBatchSampler
from mmengine.dataset import ConcatDataset, DefaultSampler
from PIL import Image

from mmped.datasets import GeneratedCrowdDataset, PedDataset
from mmped.errors import InputError

PERSON = dict(tag='person', fbox=[-5, 10, 20, 60], vbox=[0, 10, 15, 30], hbox=[2, 10, 8, 9])
REGION = dict(PERSON, tag='mask')
PIPELINE = [
    dict(type='LoadImageFromFile'),
    dict(type='LoadPedAnnotations'),
    dict(type='RandomFlip', prob=1.0),
    dict(type='PackPedInputs'),
]


@pytest.fixture
def open_dataset(tmp_path):
    lines = [dict(ID='a', gtboxes=[PERSON, REGION]), dict(ID='b', gtboxes=[REGION])]
    (tmp_path / 'labels.odgt').write_text('\n'.join(map(json.dumps, lines)))
    Image.new('RGB', (100, 80)).save(tmp_path / 'a.jpg')  # b.jpg is never decoded
    return lambda **options: PedDataset('labels.odgt', data_root=str(tmp_path), **options)


def test_all_three_boxes_reach_the_sample_whole(open_dataset):
    sample = open_dataset(pipeline=PIPELINE)[0]['data_samples']
    people = sample.gt_instances
    assert sample.img_id == 'a'
    assert people.bboxes.tolist() == [[85, 10, 105, 70]]
    assert people.visible_bboxes.tolist() == [[85, 10, 100, 40]]
    assert people.head_bboxes.tolist() == [[90, 10, 98, 19]]
    assert sample.ignored_instances.bboxes.shape == (1, 4)


def test_a_stock_pipeline_reads_it_too(open_dataset):
    stock = [PIPELINE[0], dict(type='LoadAnnotations'), dict(type='PackDetInputs')]
    sample = open_dataset(pipeline=stock, box='head')[0]['data_samples']
    assert sample.gt_instances.bboxes.tensor.tolist() == [[2, 10, 10, 19]]


def test_people_out_of_range_become_ignore_regions(open_dataset):
    info = open_dataset(visibility=(0.65, 1)).get_data_info(0)
    assert [instance['ignore_flag'] for instance in info['instances']] == [1, 1]


def test_empty_images_leave_training_only_when_asked(open_dataset):
    asked = dict(filter_cfg=dict(filter_empty_gt=True))
    assert len(open_dataset()) == len(open_dataset(test_mode=True, **asked)) == 2
    for name, kept in (('filter_empty_gt', 'a'), ('only_empty_gt', 'b')):
        dataset = open_dataset(filter_cfg={name: True})
        assert [dataset.get_data_info(i)['img_id'] for i in range(len(dataset))] == [kept]
    with pytest.raises(InputError, match='no image is left'):
        open_dataset(height=(100, None), **asked)


def test_stock_wrappers_and_samplers_take_it(open_dataset):
    both = ConcatDataset([open_dataset(), open_dataset(lazy_init=True)])
    batches = AspectRatioBatchSampler(DefaultSampler(both, shuffle=False), batch_size=2)
    assert list(batches) == [[0, 1], [2, 3]]


def test_a_generated_crowd_is_drawn_once():
    def first(seed):
        dataset = GeneratedCrowdDataset(dict(images=2, seed=seed), pipeline=PIPELINE)
        return dataset[0]['inputs'], Path(dataset.ann_file).stat().st_mtime_ns

    (image, written), (again, rewritten), (other, _) = first(3), first(3), first(4)
    assert written == rewritten
    assert torch.equal(image, again)
    assert not torch.equal(image, other)
