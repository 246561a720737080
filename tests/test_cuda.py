"""Every op and model on a GPU, held to its result on the CPU. `make test-gpu` runs these."""

import copy
import inspect
import os
import pkgutil
from importlib import import_module

import pytest
import torch
from mmdet.registry import MODELS
from mmengine.dataset import pseudo_collate
from mmengine.optim import build_optim_wrapper

import mmped.ops
from mmped import apis, zoo
from mmped.ops import gather, roi_align
from mmped.trajectory.dataset import collate_scenes
from tests.processes import QUICKSTART, TINY

# MMPED_TEST_DEVICE=cpu tries the tests themselves where there is no GPU.
DEVICE = os.environ.get('MMPED_TEST_DEVICE', 'cuda')
on_gpu = pytest.mark.skipif(DEVICE == 'cuda' and not torch.cuda.is_available(), reason='no GPU')
QUICKSTARTS = [path.stem for path in zoo.shipped_configs() if path.stem.endswith('_quickstart')]

GENERATOR = torch.Generator().manual_seed(0)


def rand(*shape):
    return torch.rand(shape, generator=GENERATOR)


def boxes(count):
    corners = 100 * rand(count, 2)
    return torch.cat([corners, corners + 10 + 40 * rand(count, 2)], 1)


A, B, SCORES, WHO = boxes(300), boxes(300), rand(300), torch.arange(300) % 20
TOPS, BOTTOMS = 10 * rand(6, 2), 10 * rand(6, 2) + torch.tensor([0, 20])
ATTENTION = (
    rand(2, 8 * 6 + 4 * 3, 2, 8),
    [(8, 6), (4, 3)],
    rand(2, 5, 2, 2),
    0.1 * rand(2, 5, 2, 2),
    rand(2, 5, 2, 2, 3, 2),
    rand(2, 5, 2, 6),
)
ARGUMENTS = dict(
    sides=(A,),
    is_labelled=(A,),
    sub_boxes=(A,),
    part_visibility=(A, B),
    cells_in_part=(A, B, (7, 7)),
    jittered=(A, 2, 0.0),
    crowd_density=(A,),
    covered=(A, B[:5], 0.5),
    smooth_ln=(SCORES, 0.5),
    overlaps_with_bystanders=(A, B, A[:20], WHO),
    overlaps_between_rivals=(A, WHO),
    deformable_attention=ATTENTION,
    kernel_attention=None,  # what deformable_attention calls there
    **dict.fromkeys(('winograd_kernel', 'winograd_conv')),  # for a CPU alone
    **dict.fromkeys(('cpu_has_bfloat16', 'half_precision_on')),  # take no tensors
    RowTable=(rand(50, 8), WHO.view(-1, 4).int(), SCORES.view(-1, 4)),
    PyramidTable=(rand(1, 8, 40, 40), rand(1, 8, 20, 20), A, WHO % 2),
    linear=(rand(4096, 64), rand(64, 64), rand(64)),
    convolve=(rand(1, 4, 8, 8), torch.nn.Conv2d(4, 4, 1), rand(4, 4, 1, 1), rand(4)),
    find_peaks=(rand(30, 30), 0.5, 20),
    link_scores=(rand(2, 32, 32), TOPS, BOTTOMS, 1.0, 0.0),
    line_boxes=(TOPS, BOTTOMS, 0.41),
    rescore_by_mrf=(rand(6, 6), TOPS, BOTTOMS, 0.41),
    match_lines=(rand(6, 6),),
    size_table=([[1, 2], [3, 4]], A, torch.int32),
    top_k=(SCORES[None], 10),
    greedy_nms=(A, SCORES),
    r2nms=(A, SCORES),
    adaptive_nms=(A, SCORES, rand(300)),
    joint_nms=(A, B, SCORES),
    set_nms=(A, SCORES, WHO),
    soft_adaptive_nms=(A, SCORES, rand(300)),
)
CALLERS = dict(
    RowTable=lambda table, *taps: gather.RowTable(table).weighted_sums(*taps),
    PyramidTable=lambda fine, coarse, boxes, levels: roi_align.PyramidTable(
        [fine, coarse], [4, 8]
    ).roi_align(torch.nn.functional.pad(boxes, (1, 0)), levels, (7, 7), 2),
)


def public_ops():
    found = {}
    for info in pkgutil.iter_modules(mmped.ops.__path__, 'mmped.ops.'):
        for name, op in inspect.getmembers(import_module(info.name), callable):
            if getattr(op, '__module__', None) == info.name and not name.startswith('_'):
                found[name] = CALLERS.get(name, op)
    return found


@pytest.fixture(autouse=True)
def _whole_float32(monkeypatch):
    monkeypatch.setattr(torch.backends.cudnn, 'allow_tf32', False)


def test_every_op_has_a_case():
    assert public_ops().keys() == ARGUMENTS.keys()


def results_and_gradients(op, arguments, device):
    given = [each.to(device, copy=True) if torch.is_tensor(each) else each for each in arguments]
    leaves = [x.requires_grad_() for x in given if torch.is_tensor(x) and x.is_floating_point()]
    with torch.set_grad_enabled(not any(part in op.__name__ for part in ('nms', 'match', 'mrf'))):
        results = op(*given)
    results = list(results) if isinstance(results, tuple) else [results]
    assert all(result.device.type == device for result in results)
    if results[0].requires_grad:
        results[0].square().mean().backward()
    return [x.detach().cpu() for x in (*results, *(leaf.grad for leaf in leaves)) if x is not None]


@on_gpu
@pytest.mark.parametrize('name', [name for name, given in ARGUMENTS.items() if given])
def test_an_op(name):
    op = public_ops()[name]
    ours, expected = (results_and_gradients(op, ARGUMENTS[name], d) for d in (DEVICE, 'cpu'))
    torch.testing.assert_close(ours, expected, atol=1e-4, rtol=1e-4)


def batch_of(cfg, split):
    settings = cfg[f'{split}_dataloader'].dataset
    if 'source' in settings:
        settings.source.count, collate = 2, collate_scenes
    else:
        settings.crowd_cfg.images = 2 * settings.crowd_cfg.get('clip_length', 1)
        collate = pseudo_collate
    dataset = apis.build_dataset(cfg, split)
    return collate([dataset[0], dataset[1]])


def raw_outputs(model, batch):
    """What comes before any sampling or suppression, which rounding may tip."""
    inputs = model.data_preprocessor(copy.deepcopy(batch))['inputs']
    if isinstance(inputs, dict):
        return model(inputs)['probabilities']
    return model.backbone(inputs.flatten(0, -4))[-1]


@on_gpu
@pytest.mark.parametrize('name', QUICKSTARTS)
def test_a_model_predicts_and_trains_in_both_precisions(name):
    torch.manual_seed(0)
    cfg = apis.load_config(name)
    if 'backbone' in cfg.model:
        cfg.model.backbone.init_cfg = None
    model, train, test = MODELS.build(cfg.model), batch_of(cfg, 'train'), batch_of(cfg, 'test')
    model.init_weights()
    model.eval()
    with torch.no_grad():
        expected = raw_outputs(model, test)
        model.to(DEVICE)
        error = (raw_outputs(model, test).cpu() - expected).abs().max()
        assert error <= 1e-3 * expected.abs().max()
        assert len(model.test_step(test)) == 2

    model.train()
    for kind in ('OptimWrapper', 'AmpOptimWrapper' if DEVICE == 'cuda' else 'CpuAmpOptimWrapper'):
        optimiser = build_optim_wrapper(model, dict(cfg.optim_wrapper, type=kind))
        losses = model.train_step(copy.deepcopy(train), optimiser)
        assert all(value.isfinite() for value in losses.values()), (kind, losses)
        assert all(parameter.isfinite().all() for parameter in model.parameters()), kind


@on_gpu
@pytest.mark.usefixtures('amp_anywhere')
def test_a_run_in_mixed_precision_resumes_and_is_scored(tmp_path):
    cfg = apis.load_config(QUICKSTART, {**TINY, 'work_dir': str(tmp_path)})
    apis.train(cfg, amp=True)
    cfg.train_cfg.max_iters = 6
    runner = apis.train(cfg, amp=True, resume='auto')
    assert next(runner.model.parameters()).device.type == DEVICE
    assert 0 <= apis.test(cfg, tmp_path / 'iter_6.pth', amp=True)['ped/mr'] <= 1
