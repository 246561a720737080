"""Both published models against the outputs of their authors' code."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pytest
import torch
from mmdet.registry import MODELS
from mmdet.structures.bbox import bbox_cxcywh_to_xyxy, bbox_overlaps
from mmengine import Config
from scipy.optimize import linear_sum_assignment

from mmped.models.progressive.layers import take_rows
from mmped.models.progressive.relation import encode_pairs
from mmped.models.progressive.structures import Targets, image_sizes
from mmped.weights.conversion import Converter, convert_checkpoint
from mmped.weights.iter_deformable_detr import ITER_DEFORMABLE_DETR
from mmped.weights.iter_e2edet import ITER_E2EDET
from mmped.zoo import find_config
from tests.goldens import DetectorCase
from tests.models.progressive.helpers import sample

pytestmark = pytest.mark.reference

CLOSE, LAST_STAGE, PIXELS = 1e-3, 1e-2, 0.02
LOSS_NAMES = {'cls': 'loss_cls', 'l1': 'loss_bbox', 'giou': 'loss_iou'}


def assert_near(ours, theirs, tolerance):
    torch.testing.assert_close(ours, theirs, atol=tolerance, rtol=0)


@dataclass
class Host:
    name: str
    converter: Converter
    normalised: bool  # whether its boxes are centres and sizes in fractions of the image

    @cached_property
    def golden(self):
        return DetectorCase(self.name)

    @property
    def ground_truths(self):
        return self.golden.case['ground_truths']

    def assert_boxes(self, ours, theirs, sizes):
        if self.normalised:
            assert_near(ours / sizes[:, None], bbox_cxcywh_to_xyxy(theirs), CLOSE)
        else:
            assert_near(ours, theirs, PIXELS)


SPARSE_RCNN = Host('progressive_sparse_rcnn', ITER_E2EDET, normalised=False)
DEFORMABLE_DETR = Host('progressive_deformable_detr', ITER_DEFORMABLE_DETR, normalised=True)
HOSTS = [SPARSE_RCNN, DEFORMABLE_DETR]
each_host = pytest.mark.parametrize('host', HOSTS, ids=lambda host: host.name)
each_ground_truth = pytest.mark.parametrize(
    ('host', 'name'),
    [
        pytest.param(host, name, id=f'{host.name}-{name}')
        for host in HOSTS
        for name in host.ground_truths
    ],
)


class Narrow:
    """A host's narrow model, built from its shipped config and run on the stored maps."""

    def __init__(self, host, truth=None):
        self.settings = settings = host.golden.case['settings']
        self.expected = host.golden.tensors('expected')
        inputs = sorted(host.golden.tensors('inputs').items())
        self.inputs = {name: level.requires_grad_() for name, level in inputs}
        maps = list(self.inputs.values())
        self.model = model = self._build(host, maps)
        weights = host.converter.convert(host.golden.tensors('weights'))
        missing, left_over = model.load_state_dict(weights, strict=False)
        assert not left_over
        unused = ('backbone.', 'neck.') if host is SPARSE_RCNN else 'backbone.'
        assert all(name.startswith(unused) for name in missing)

        nobody = [[] for _ in settings['image_hw']]
        truth = truth or dict(people=nobody, ignore=nobody)
        self.samples = [
            sample(shape, people, ignore, original=original, padded=settings['padded_hw'])
            for shape, original, people, ignore in zip(
                settings['image_hw'],
                settings['original_hw'],
                truth['people'],
                truth['ignore'],
                strict=True,
            )
        ]
        self.targets = Targets.from_samples(self.samples)
        self.seen = {}
        last = model.last_stage()[0]
        self._record('relation', model.refiner.relation)
        self._record('attention', last.attention_norm if host is SPARSE_RCNN else last.norms[0])
        if host is DEFORMABLE_DETR:
            self._record('encoder', model.encoder.layers[-1])
            maps = model.neck(maps)
        self.predictions = model.run_stages(maps, self.samples)

    def _build(self, host, maps):
        settings = self.settings
        cfg = Config.fromfile(find_config(host.converter.config)).model
        cfg.backbone.update(depth=18, base_channels=2)
        cfg.neck.update(in_channels=[m.shape[1] for m in maps], out_channels=settings['width'])
        cfg.update(
            width=settings['width'],
            num_heads=settings['heads'],
            ffn_width=settings['ffn'],
            num_queries=settings['queries'],
            num_stages=settings['ordinary_stages'] + settings['progressive_stages'],
        )
        if host is SPARSE_RCNN:
            # The authors' model keeps every score, and their evaluation applies the threshold.
            cfg.update(dynamic_width=settings['dynamic_dim'], test_cfg=None)
        else:
            cfg.update(num_encoder_layers=settings['encoder_layers'])
            cfg.update(num_levels=settings['levels'], num_points=settings['points'])
            cfg.neck.norm_cfg.num_groups = settings['norm_groups']
        return MODELS.build(cfg).eval()

    def _record(self, name, module):
        module.register_forward_hook(lambda _, args, out: self.seen.update({name: (args, out)}))


@each_host
def test_every_stage(host):
    case = Narrow(host)
    predictions, expected = case.predictions, case.expected
    assert torch.equal(predictions.selection.accepted, expected['accepted'])
    assert torch.equal(predictions.selection.noisy, expected['noisy'])
    assert_near(predictions.logits[:-1, ..., 0], expected['logits'][:-1], CLOSE)
    assert_near(case.model.final_logits(predictions)[..., 0], expected['logits'][-1], LAST_STAGE)
    host.assert_boxes(predictions.boxes, expected['boxes'], case.targets.sizes)


@each_host
def test_inside_the_last_stage(host):
    case = Narrow(host)
    expected, selection = case.expected, case.predictions.selection
    (features, boxes, _, _), relation = case.seen['relation']
    assert_near(features, expected['query_features'], CLOSE)
    assert_near(relation, expected['relation_output'], LAST_STAGE)

    noisy = take_rows(selection.noisy, selection.rows)
    attention = case.seen['attention'][1][noisy]
    assert_near(attention, expected['attention_output'][expected['noisy']], LAST_STAGE)

    query, accepted = (
        boxes[0, case.settings['pair_encoding_query']],
        boxes[0, selection.accepted[0]],
    )
    nearest = bbox_overlaps(query[None], accepted)[0].topk(len(expected['pair_encoding'])).indices
    pairs = encode_pairs(query.expand(len(nearest), 4), accepted[nearest])
    assert_near(pairs, expected['pair_encoding'], LAST_STAGE)


def test_encoder_memory():
    case = Narrow(DEFORMABLE_DETR)
    (_, _, sampling), memory = case.seen['encoder']
    inside = ~sampling.levels.padding[..., 0]
    assert_near(memory[inside], case.expected['memory'][inside], CLOSE)


@each_host
def test_detections(host):
    case = Narrow(host)
    for image, found in enumerate(case.model.detect(case.predictions, case.samples)):
        ours = torch.cat([found.bboxes, found.scores[:, None]], 1).detach()
        theirs = case.expected[f'detections_{image}']
        assert len(ours) == len(theirs)
        assert torch.equal(found.scores, found.scores.sort(descending=True).values)
        _, partners = linear_sum_assignment(torch.cdist(ours, theirs, p=1))
        assert_near(ours[:, :4], theirs[partners, :4], PIXELS)
        assert_near(ours[:, 4], theirs[partners, 4], CLOSE)


@each_ground_truth
def test_matches(host, name):
    truth = host.ground_truths[name]
    case = Narrow(host, truth)
    criterion = case.model.criterion
    matches, taught = criterion.assign(case.predictions, case.targets)
    counted = criterion.class_loss_mask(case.predictions, case.targets, matches, taught)
    for stage, image in np.ndindex(*counted.shape[:2]):
        here = (matches.stage == stage) & (matches.image == image)
        pairs = torch.stack([matches.query[here], matches.person[here]], 1).tolist()
        assert sorted(pairs) == sorted(truth['matches'][f'stage{stage}'][image])
        if 'no_class_loss' in truth:
            left_out = (~counted[stage, image]).nonzero()[:, 0].tolist()
            assert left_out == truth['no_class_loss'][f'stage{stage}'][image]
        else:
            assert counted[stage].sum() == truth['class_loss_query_count'][f'stage{stage}']


@each_ground_truth
def test_losses_and_gradient_norms(host, name):
    truth = host.ground_truths[name]
    case = Narrow(host, truth)
    losses = case.model.loss_by_stage(case.predictions, case.targets)
    expected = {
        f's{stage.removeprefix("stage")}.{LOSS_NAMES[kind]}': value
        for stage, kinds in truth['losses'].items()
        for kind, value in kinds.items()
    }
    assert {key: loss.item() for key, loss in losses.items()} == pytest.approx(expected, rel=1e-3)

    sum(losses.values()).backward()
    norms = {
        key: tensor.grad.norm().item()
        for key, tensor in (*case.model.named_parameters(), *case.inputs.items())
        if tensor.grad is not None
    }
    expected = {host.converter.rename(key): norm for key, norm in truth['grad_norms'].items()}
    assert not expected.pop(None, 0)
    assert norms.keys() == expected.keys()
    assert norms == pytest.approx(expected, rel=2e-2)


@each_host
def test_full_size_model_through_the_converter(host, tmp_path):
    settings, expected = host.golden.full_model['settings'], host.golden.tensors('full_case')
    source, target = tmp_path / 'theirs.pth', tmp_path / 'ours.pth'
    torch.save({settings['checkpoint_key']: host.golden.full_weights()}, source)
    convert_checkpoint(host.converter, source, target)
    checkpoint = torch.load(target, weights_only=True)
    source.unlink()
    target.unlink()

    cfg = Config.fromstring(checkpoint['meta']['cfg'], '.py')
    resize = cfg.test_dataloader.dataset.pipeline[1]
    assert sorted(resize.scale) == [settings['test_short_side'], settings['test_max_side']]
    assert resize.backend in settings['test_resize'].lower()
    model = MODELS.build(cfg.model).eval()
    model.load_state_dict(checkpoint['state_dict'])

    bgr = expected['image'].flip(0)
    batch = model.data_preprocessor(dict(inputs=[bgr], data_samples=[sample(bgr.shape[1:])]))
    images, samples = batch['inputs'], batch['data_samples']
    with torch.no_grad():
        maps = model.extract_feat(images)
        top = maps[-1] if host is SPARSE_RCNN else model.backbone(images)[-1]
        predictions = model.run_stages(maps, samples)
    assert_near(top[0, : len(expected['top_feature'])], expected['top_feature'], CLOSE)
    assert_near(predictions.logits[:-1, 0, :, 0], expected['logits'][:-1], CLOSE)
    host.assert_boxes(predictions.boxes, expected['boxes'][:, None], image_sizes(samples, images))
    last = model.final_logits(predictions)[0, :, 0]
    assert last.isclose(expected['logits'][-1], rtol=0, atol=LAST_STAGE).float().mean() >= 0.98
