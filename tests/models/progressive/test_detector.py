"""What must hold for every host."""

import pytest
import torch
from mmdet.registry import MODELS
from mmengine.logging import MessageHub
from mmengine.runner.checkpoint import load_state_dict

from mmped.errors import InputError
from tests.models.progressive.helpers import HOSTS, PEOPLE, QUERIES, SHAPE, batch, tiny, tiny_config

each_host = pytest.mark.parametrize('host', HOSTS)
each_last_stage = pytest.mark.parametrize(
    'progressive', [None, {}], ids=['ordinary', 'progressive']
)


def step(model, *args, **kwargs):
    losses = model.loss(*batch(*args, **kwargs))
    sum(losses.values()).backward()
    return losses


def taught(model):
    return {name for name, p in model.named_parameters() if p.grad is not None and p.grad.any()}


@each_host
@pytest.mark.parametrize(
    'options',
    [
        dict(relation=False),
        dict(local_attention=False),
        dict(new_embedding=False),
        dict(new_embedding=True),
        dict(attention_iou=1e-6),
    ],
    ids=str,
)
def test_ablations_leave_no_parameter_unused(host, options):
    model = tiny(host, progressive=options)
    step(model)
    assert all(p.grad.isfinite().all() for p in model.parameters() if p.requires_grad)


@each_host
@each_last_stage
def test_an_image_sized_ignore_region_silences_the_background(host, progressive):
    model = tiny(host, progressive=progressive)
    background = sum(step(model, ([], [])).values())
    assert 0 < background < 1e3
    assert sum(step(model, ([], []), ignore=[[-1e5, -1e5, 1e5, 1e5]]).values()) == 0


@each_host
@each_last_stage
def test_mixed_precision_keeps_boxes_scores_and_losses_in_float32(host, progressive):
    model = tiny(host, progressive=progressive)
    with torch.autocast('cpu', torch.bfloat16):
        losses = model.loss(*batch())
        logits, boxes = model.eval()(*batch())
    sum(losses.values()).backward()
    assert {loss.dtype for loss in losses.values()} == {torch.float32}
    for output in (logits, boxes):
        assert output.dtype == torch.float32
        assert not torch.equal(output, output.bfloat16().float())


@each_host
def test_several_classes(host):
    test_cfg = dict(max_per_img=40, score_thr=0, clip=False)
    model = tiny(host, num_classes=3, progressive={}, test_cfg=test_cfg)
    assert sum(step(model, labels=([2, 0, 1], [2])).values()).isfinite()
    images, samples = batch()
    logits, _ = model.eval()(images, samples)
    found = model.predict(images, samples)[0].pred_instances
    assert QUERIES < len(found) <= 40
    best_query, best_class = divmod(int(logits[0].argmax()), 3)
    assert found.labels[0] == best_class
    assert found.scores[0] == logits[0].sigmoid()[best_query, best_class]


@each_host
def test_an_image_does_not_depend_on_its_neighbour_in_the_batch(host):
    model = tiny(host, progressive={}).eval()
    images, samples = batch()
    together = [output[1:] for output in model(images, samples)]
    torch.testing.assert_close(together, list(model(images[1:], samples[1:])), atol=1e-3, rtol=0)


@each_host
def test_tensor_mode_needs_no_samples(host):
    logits, boxes = tiny(host, progressive={}).eval()(torch.randn(1, 3, *SHAPE))
    assert (logits.shape, boxes.shape) == ((1, QUERIES, 1), (1, QUERIES, 4))


@each_host
@each_last_stage
def test_a_frozen_base_trains_its_last_stage_alone(host, progressive):
    model = tiny(host, progressive=progressive, freeze_base=True).train()
    step(model, (PEOPLE * 4, []))  # more people than accepted queries can claim
    last = {p for module in model.last_stage() for p in module.parameters()}
    assert {p for p in model.parameters() if p.grad is not None} == last
    assert taught(model)
    assert not model.backbone.training
    assert all(module.training for module in model.last_stage())


def test_a_frozen_base_refuses_weights_that_would_leave_it_random():
    model = tiny('PedSparseRCNN', progressive={}, freeze_base=True)
    load_state_dict(model, tiny('PedSparseRCNN').state_dict())
    with pytest.raises(InputError, match=r'init_proposal_bboxes.* has \(7, 4\)'):
        load_state_dict(model, tiny('PedSparseRCNN', num_queries=7).state_dict())


@each_host
def test_the_last_stage_joins_at_its_iteration(host):
    model = tiny(host, progressive={}, criterion=dict(last_stage_start=5))
    hub = MessageHub.get_instance(f'joining-{host}')
    for iteration, joined in [(4, False), (5, True)]:
        hub.update_info('iter', iteration)
        step(model)
        assert any(name.startswith('refiner.') for name in taught(model)) == joined


@each_host
def test_more_people_than_queries(host):
    losses = step(tiny(host, progressive={}), (PEOPLE * 20, []))
    assert sum(losses.values()).isfinite()


def test_dino_on_an_image_with_fewer_pixels_than_queries():
    _, boxes = tiny('PedDINO', num_queries=200).eval()(torch.randn(1, 3, 32, 32))
    assert boxes.shape == (1, 200, 4)


@each_host
def test_too_few_classes_are_named(host):
    with pytest.raises(InputError, match='num_classes is 1, but the data has at least 3'):
        step(tiny(host, progressive={}), labels=([0, 2, 0], [0]))


@each_host
def test_divergence_is_named(host):
    images, samples = batch()
    with pytest.raises(FloatingPointError, match='learning rate'):
        tiny(host, progressive={}).loss(images * torch.nan, samples)


@pytest.mark.parametrize(
    ('options', 'message'),
    [
        (dict(progressive=dict(accept_score=70)), 'accept_score'),
        (dict(progressive=dict(max_neighbours=0)), 'max_neighbours'),
        (dict(criterion=dict(l1_format='xywh')), 'l1_format'),
        (dict(test_cfg=dict(nms=0.5)), 'nms is not one of'),
        (dict(proposals='grid'), 'proposals'),
        (dict(num_stages=1), 'num_stages'),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        MODELS.build(tiny_config('PedSparseRCNN', **options))
