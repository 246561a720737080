"""Every result of the official evaluators, from the files as they are distributed."""

import gzip
import json
import tarfile
from functools import cache

import numpy as np
import pytest

from mmped.annotations import Annotations, read_annotations
from mmped.evaluation import Subset, evaluate, get_protocol, read_detections
from tests.reference import reference

pytestmark = pytest.mark.reference

ROOT = reference('evaluation')
EXPECTED = json.loads((ROOT / 'expected.json').read_text())
TOLERANCE = 1e-12


def close(value):
    return None if value is None else pytest.approx(value, abs=TOLERANCE, rel=0)


def score(protocol, annotations, detections):
    annotations = read_annotations(annotations)
    return evaluate(annotations, read_detections(detections, annotations), protocol)


def check_counts(ours, official):
    for count in {'n_gt', 'tp', 'fp', 'ignored_dt'} & official.keys():
        assert ours[count] == official[count], count


def check_subsets(evaluation, subsets):
    assert evaluation.subsets.keys() == subsets.keys()
    for name, official in subsets.items():
        ours = evaluation[name].as_dict()
        check_counts(ours, official)
        if not official['n_gt']:
            assert ours['mr'] is None, name
            continue
        expected = np.array(official['miss_rates'])
        if evaluation.protocol.name == 'citypersons':
            # Where no point reaches a reference, its script wraps around to the last point.
            [own] = evaluation[name].classes.values()
            expected[np.array(evaluation.protocol.fppi) < own.curve.fppi.min(initial=np.inf)] = 1
        assert ours['miss_rates'] == close(expected.tolist()), name
        if expected.tolist() == official['miss_rates']:
            assert ours['mr'] == close(official['mr']), name


def check_published(evaluation, case):
    for name, figure in case.get('published', {}).items():
        assert round(evaluation[name].mr, len(str(figure).split('.')[1])) == figure


def check_crowdhuman(evaluation, official):
    [own] = evaluation['All'].classes.values()
    ours = own.as_dict()
    check_counts(ours, official)
    empty_curve = official['n_gt'] and not official['tp'] + official['fp']
    for figure in ('mr', 'mr_minus4'):
        assert ours[figure] == (1 if empty_curve else close(official[figure]))
    assert ours['ap'] == close(official['ap'])
    assert ours['ji'] == close(official['ji'])
    expected = np.array(official['ji_per_threshold'], float)
    np.testing.assert_allclose(own.ji_per_threshold, expected, atol=TOLERANCE, rtol=0)


@pytest.fixture(scope='module')
def unpack(tmp_path_factory):
    @cache
    def folder_of(archive):
        folder = tmp_path_factory.mktemp('caltech')
        with tarfile.open(ROOT / archive) as file:
            file.extractall(folder, filter='data')
        return folder

    def unpack(name):
        archive, _, inside = name.partition(': ')
        return folder_of(archive) / inside

    return unpack


@pytest.mark.parametrize('name', EXPECTED['citypersons'])
@pytest.mark.parametrize('from_mat', [False, True])
def test_citypersons(name, from_mat):
    case = EXPECTED['citypersons'][name]
    annotations = (ROOT / case['gt']).with_name('anno_val.mat') if from_mat else ROOT / case['gt']
    evaluation = score('citypersons', annotations, ROOT / case['dt'])
    check_subsets(evaluation, case['subsets'])
    check_published(evaluation, case)


@pytest.mark.parametrize('name', EXPECTED['caltech'])
def test_caltech(name, unpack):
    case = EXPECTED['caltech'][name]
    protocol = {'base': 'caltech', 'height_scale': case['detection_height_scale']}
    evaluation = score(protocol, unpack(case['gt']), unpack(case['dt']))
    check_subsets(evaluation, case['subsets'])
    check_published(evaluation, case)


@pytest.mark.parametrize('name', EXPECTED['caltech'])
@pytest.mark.parametrize('project', ['csp', 'pedestron'])
def test_caltech_new_annotations(name, project, unpack):
    case = EXPECTED['caltech'][name]
    goldens = case['new_annotations']
    prepared = json.loads(gzip.decompress((ROOT / goldens['gt']).read_bytes()))
    for subset, official in goldens[project].items():
        frames = prepared[project][subset]
        rows = np.array([[image, *row] for image, own in enumerate(frames) for row in own])
        ids = prepared['frames']
        annotations = Annotations.build(
            project, ids, ids, rows[:, 0], rows[:, 1:5], ignore=rows[:, 5]
        )
        # The lists say who counts; of the subset, only the filter on detections is left to apply.
        low, _ = get_protocol('caltech_new').subsets[subset].height
        protocol = {
            'base': 'caltech_new',
            'subsets': {subset: Subset(height=(low, None))},
            'bounds': None,
            'height_scale': case['detection_height_scale'],
        }
        detections = read_detections(unpack(case['dt']), annotations)
        evaluation = evaluate(annotations, detections, protocol)
        check_subsets(evaluation, {subset: official})
        if project == 'csp':
            check_published(evaluation, goldens)


@pytest.mark.parametrize('name', EXPECTED['crowdhuman'])
def test_crowdhuman(name):
    case = EXPECTED['crowdhuman'][name]
    check_crowdhuman(score('crowdhuman', ROOT / case['gt'], ROOT / case['dt']), case['official'])


@pytest.mark.parametrize('name', EXPECTED['edge'])
def test_edge_citypersons(name):
    case = EXPECTED['edge'][name]
    folder = ROOT / case['folder']
    ours = score('citypersons', folder / 'citypersons_gt.json', folder / 'citypersons_dt.json')
    if 'official_error' in case['citypersons']:
        assert len(ours.detections) == 0
        assert all(each.mr == (1 if each.people else None) for each in ours.subsets.values())
    else:
        check_subsets(ours, case['citypersons']['subsets'])


@pytest.mark.parametrize('name', EXPECTED['edge'])
def test_edge_caltech(name):
    case = EXPECTED['edge'][name]
    folder = ROOT / case['folder'] / 'caltech'
    [results] = (folder / 'res').iterdir()
    check_subsets(score('caltech', folder / 'annotations', results), case['caltech']['subsets'])


@pytest.mark.parametrize('name', EXPECTED['edge'])
def test_edge_crowdhuman(name):
    case = EXPECTED['edge'][name]
    folder = ROOT / case['folder']
    ours = score('crowdhuman', folder / 'crowdhuman_gt.odgt', folder / 'crowdhuman_dt.jsonl')
    check_crowdhuman(ours, case['crowdhuman']['official'])
