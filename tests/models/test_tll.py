import math

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from mmdet.registry import MODELS
from mmdet.structures import DetDataSample
from mmengine.structures import InstanceData
from torch.testing import assert_close

from mmped.apis import load_config
from mmped.models import TLLHead
from mmped.models.tll.detector import ConvLSTM
from tests.boxes import box, tensor


def people(boxes):
    return [InstanceData(bboxes=tensor(boxes), labels=torch.zeros(len(boxes), dtype=torch.long))]


def upright(x, y, height):
    return [x - 0.205 * height, y, x + 0.205 * height, y + height]


@given(st.lists(box, max_size=3))
def test_targets_equal_a_loop(boxes):
    size = 40
    top, bottom, link = torch.zeros(3, size, size)
    for x1, y1, x2, y2 in boxes:
        middle, spread = (x1 + x2) / 2, max(1, 0.04 * (y2 - y1))
        for i in range(size):
            for j in range(size):
                x, y = j + 0.5, i + 0.5
                for heat, row in ((top, y1), (bottom, y2)):
                    if max(abs(x - middle), abs(y - row)) < 3 * spread:
                        value = math.exp(-((x - middle) ** 2 + (y - row) ** 2) / (2 * spread**2))
                        heat[i, j] = max(value, heat[i, j])
                if abs(x - middle) < spread and y1 < y < y2:
                    link[i, j] = 1
    ours = TLLHead(stride=1).get_targets(torch.zeros(1, 1, size, size), people(boxes))
    assert_close(torch.cat(ours[:3], 1)[0], torch.stack([top, bottom, 0 * link, link]))


@pytest.mark.parametrize('mrf', [{}, None])
@given(st.lists(st.tuples(st.floats(0, 6), st.floats(8, 60), st.floats(40, 190)), max_size=6))
def test_decoding_the_targets_returns_the_people(mrf, rows):
    # Side by side, with boxes that overlap.
    boxes = [upright(30 + 36 * i + x, y, height) for i, (x, y, height) in enumerate(rows)]
    head = TLLHead(test_cfg=dict(mrf=mrf))
    maps = head.get_targets(torch.zeros(1, 1, 68, 64), people(boxes))[:3]
    (found,) = head.predict_by_feat(*maps, [dict(scale_factor=(2, 2))], rescale=True)
    by_centre = (found.bboxes[:, 0] + found.bboxes[:, 2]).argsort()
    assert_close(2 * found.bboxes[by_centre], tensor(boxes), atol=0.01, rtol=0)


def test_the_loss_is_the_squared_error_a_person_outside_ignore_regions():
    head, crowd = TLLHead(link_weight=0.5), people([upright(20, 8, 40), upright(60, 8, 40)])
    target = head.get_targets(torch.zeros(1, 1, 16, 32), crowd)
    error = torch.zeros(1, 1, 16, 32)
    error[0, 0, 8, 10], error[0, 0, 8, 30] = 3, 100
    maps = target.top + error, target.bottom, target.link + error
    losses = head.loss_by_feat(*maps, crowd, [], people([[112, 0, 128, 64]]))
    assert {k: v.item() for k, v in losses.items()} == pytest.approx(
        dict(loss_top=9 / 2, loss_bottom=0, loss_link=0.5 * 18 / 2)
    )


def test_the_lstm_follows_its_equations():
    lstm = ConvLSTM(1)
    frames = torch.tensor([0.5, -1.0]).view(2, 1, 1, 1, 1)
    weight, bias = lstm.gates.weight[:, :, 1, 1], lstm.gates.bias
    hidden = cell = torch.tensor(0.0)
    for x in frames.flatten():
        i, f, o, g = weight @ torch.stack([x, hidden]) + bias
        cell = f.sigmoid() * cell + i.sigmoid() * g.tanh()
        hidden = o.sigmoid() * cell.tanh()
    assert_close(lstm(list(map(lstm.read, frames))).squeeze(), hidden)


@torch.no_grad()
def test_streaming_sees_each_frame_once_and_equals_whole_clips():
    model = MODELS.build(load_config('tll-tfa_r18_quickstart').model).eval()
    video = torch.randint(256, (8, 3, 64, 64), dtype=torch.uint8)
    seen, maps = [], []
    model.backbone.register_forward_hook(lambda _, given, out: seen.append(len(given[0])))
    model.bbox_head.layers.predictors.top.register_forward_hook(lambda *a: maps.append(a[2]))

    def step(last, named):
        frames = [max(i, 0) for i in range(last - 4, last + 1)]
        meta = dict(img_shape=(64, 64), scale_factor=(1, 1))
        meta |= dict(frame_paths=tuple(map(str, frames))) if named else {}
        model.test_step(dict(inputs=[video[frames]], data_samples=[DetDataSample(metainfo=meta)]))
        return maps[-1]

    streamed = [step(last, named=True) for last in range(len(video))]
    assert seen == [1] * len(video)
    assert_close(streamed, [step(last, named=False) for last in range(len(video))])

    video[3] = 0
    model.eval()  # as every validation starts; it forgets the old frames
    assert not torch.allclose(step(7, named=True), streamed[7], atol=0)


def test_the_temporal_model_starts_from_single_frame_weights():
    single = MODELS.build(load_config('tll_r18_quickstart').model)
    temporal = MODELS.build(load_config('tll-tfa_r18_quickstart').model)
    missing, unexpected = temporal.load_state_dict(single.state_dict(), strict=False)
    assert (missing, unexpected) == (['lstm.gates.weight', 'lstm.gates.bias'], [])


@pytest.mark.parametrize(('weigh_vertices', 'feet'), [(False, 10.5), (True, 20.5)])
def test_a_faint_peak_takes_the_partner_unless_vertices_are_weighed(weigh_vertices, feet):
    top, bottom, link = torch.zeros(1, 4, 24, 9).split([1, 1, 2], 1)
    top[0, 0, 2, 4], bottom[0, 0, 10, 4], bottom[0, 0, 20, 4] = 1, 0.2, 1
    link[0, 1, :18] = 1
    head = TLLHead(stride=1, test_cfg=dict(weigh_vertices=weigh_vertices))
    (found,) = head.predict_by_feat(top, bottom, link, [{}])
    assert found.bboxes[:, 3].tolist() == [feet]
