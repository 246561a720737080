"""A checkpoint and its results, as version 0.1.0 wrote them. Every later version opens both."""

import json
from pathlib import Path

import numpy as np
import pytest

from mmped import apis
from mmped.annotations import read_annotations
from mmped.evaluation import evaluate, read_detections

SCORES = dict(mr=0.7248287883299278, ap=0.5416666666666667, ji=0.6666666666666666)


@pytest.fixture
def cfg(tmp_path, monkeypatch):
    monkeypatch.chdir(Path(__file__).parent)
    return apis.load_config('config.py', {'work_dir': str(tmp_path)})


def test_the_results_score_as_they_did(cfg):
    labels = read_annotations('annotation.odgt')
    scores = evaluate(labels, read_detections('results.json', labels)).headline.as_dict()
    assert {name: scores[name] for name in SCORES} == pytest.approx(SCORES, abs=1e-12)


def test_the_checkpoint_finds_what_it_found(cfg, tmp_path):
    cfg.test_evaluator.outfile_prefix = str(tmp_path / 'results')
    apis.test(cfg, 'iter_200.pth')
    now, then = (
        [[*each['bbox'], each['score']] for each in json.loads(path.read_text())]
        for path in (tmp_path / 'results.json', Path('results.json'))
    )
    np.testing.assert_allclose(now, then, atol=1e-2)


def test_the_checkpoint_resumes_with_its_optimiser_and_schedule(cfg):
    cfg.train_cfg.max_iters = 201
    optimiser = apis.train(cfg, resume='iter_200.pth').optim_wrapper.optimizer
    assert {int(state['step']) for state in optimiser.state.values()} == {201}
    assert optimiser.param_groups[0]['lr'] == pytest.approx(1e-3)
