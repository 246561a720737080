import itertools
import math

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.testing import assert_close

from mmped.ops.lines import find_peaks, line_boxes, link_scores, match_lines, rescore_by_mrf
from tests.boxes import iou


def test_peaks_are_found_between_cells_and_a_plateau_gives_one():
    y, x = torch.meshgrid(torch.arange(20) + 0.5, torch.arange(30) + 0.5, indexing='ij')
    heat = 0.8 * torch.exp(-((x - 7.3) ** 2 + (y - 11.9) ** 2) / 8)
    heat[3, 20:22] = 0.5
    heat[15, 25] = 0.05
    points, values = find_peaks(heat, 0.1, most=10)
    assert_close(points, torch.tensor([[7.3, 11.9], [21, 3.5]]), atol=1e-3, rtol=0)
    assert values[1] == 0.5
    assert len(find_peaks(heat, 0.1, most=1)[0]) == 1


def test_a_link_score_is_the_mean_alignment_and_some_pairs_are_forbidden():
    field = torch.zeros(2, 40, 40)
    field[1, :20] = 0.8
    bottoms = torch.tensor([[10.0, 20], [10, 30], [11.5, 20], [13, 20], [10, 5]])
    scores = link_scores(field, torch.tensor([[10.0, 10]]), bottoms, 0.2, 0.3)
    slanted = 0.8 * 10 / math.hypot(1.5, 10)
    assert_close(scores, torch.tensor([[0.8, 0.4, slanted, 0, 0]]))
    assert link_scores(field, torch.tensor([[10.0, 10]]), bottoms, 0.2, 0.5)[0, 1] == 0


def mrf_by_loop(links, tops, bottoms, states=3, alpha=0.5):
    choices = {
        i: sorted((n for n, e in enumerate(row) if e > 0), key=lambda n: -row[n])[:states]
        for i, row in enumerate(links)
        if any(row)
    }

    def box(i, n):
        return line_boxes(tops[i], bottoms[n], 0.41).tolist()

    edges = list(itertools.permutations(choices, 2))
    messages = {(i, j): dict.fromkeys(choices[j], 0.0) for i, j in edges}

    def belief(i, n, without=None):
        heard = sum(messages[k, i][n] for k in choices if k not in (i, without))
        return math.log(links[i][n]) + heard

    for _ in range(10):
        updated = {}
        for i, j in edges:
            sent = {
                m: max(belief(i, n, j) - iou(box(i, n), box(j, m)) / alpha for n in choices[i])
                for m in choices[j]
            }
            updated[i, j] = {m: (sent[m] + messages[i, j][m]) / 2 for m in sent}
        messages = updated
    result = [list(row) for row in links]
    for i, own in choices.items():
        weights = {n: math.exp(belief(i, n)) for n in own}
        for n in own:
            result[i][n] = weights[n] / sum(weights.values()) * sum(links[i][m] for m in own)
    return torch.tensor(result)


@given(st.integers(0, 10_000), st.integers(1, 4), st.integers(1, 5))
def test_the_mrf_equals_a_loop(seed, top_count, bottom_count):
    torch.manual_seed(seed)
    tops = torch.rand(top_count, 2) * torch.tensor([25, 8])
    bottoms = torch.rand(bottom_count, 2) * torch.tensor([25, 8]) + torch.tensor([0, 30])
    links = torch.rand(top_count, bottom_count)
    links *= links > 0.3
    expected = mrf_by_loop(links.tolist(), tops, bottoms)
    assert_close(rescore_by_mrf(links, tops, bottoms, 0.41), expected, atol=1e-4, rtol=0)


def test_the_mrf_uncrosses_two_people_and_leaves_a_lone_one_alone():
    tops = torch.tensor([[0.0, 0], [7, 0], [100, 0]])
    bottoms = torch.tensor([[0.0, 40], [7, 40], [100, 40], [101, 30]])
    links = torch.tensor([[0.8, 0.85, 0, 0], [0.85, 0.8, 0, 0], [0, 0, 0.9, 0.4]])
    assert match_lines(links)[1].tolist() == [1, 0, 2]
    rescored = rescore_by_mrf(links, tops, bottoms, 0.41)
    assert match_lines(rescored)[1].tolist() == [0, 1, 2]
    assert_close(rescored[2], links[2])


def test_matching_maximises_the_total_and_drops_forbidden_pairs():
    top, bottom = match_lines(torch.tensor([[0.9, 0.8, 0], [0.7, 0, 0], [0, 0, 0]]))
    assert (top.tolist(), bottom.tolist()) == ([0, 1], [1, 0])


@pytest.mark.parametrize(('tops', 'bottoms'), [(0, 0), (0, 2), (2, 0)])
def test_no_candidates(tops, bottoms):
    points = torch.ones(tops, 2), torch.ones(bottoms, 2)
    links = link_scores(torch.ones(2, 4, 4), *points, 0.2, 0.3)
    assert len(match_lines(rescore_by_mrf(links, *points, 0.41))[0]) == 0
