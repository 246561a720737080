"""Files as users save them, bad files, and the cache."""

import json
import os
import pickle

import numpy as np
import pytest

from mmped.errors import InputError
from mmped.trajectory import Kind, cache, read_scene
from mmped.trajectory.readers import Argoverse1, EthUcy, build_source
from mmped.trajectory.readers.junctions import junction
from mmped.trajectory.readers.nuscenes_splits import SPLITS
from tests.trajectory.native_files import argoverse_csv, argoverse_maps, people_text

SAVED = {
    'BOM': lambda text: '\ufeff' + text,
    'CRLF': lambda text: text.replace('\n', '\r\n'),
    'blank lines': lambda text: '\n' + text.replace('\n', '\n\n'),
    'semicolons': lambda text: text.replace(',', ';').replace('\t', ';'),
    'lower case': str.lower,
}


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize('saved', SAVED)
@pytest.mark.parametrize(('name', 'text'), [('1.csv', argoverse_csv()), ('a.txt', people_text())])
def test_a_file_as_users_save_it_reads_as_a_clean_one(tmp_path, saved, name, text):
    maps = argoverse_maps(tmp_path / 'maps')
    clean = read_scene(write(tmp_path / name, text), maps=maps)
    other = read_scene(write(tmp_path / name, SAVED[saved](text)), maps=maps)
    for field in ('past', 'future', 'kinds', 'targets', 'times_s'):
        np.testing.assert_array_equal(getattr(other, field), getattr(clean, field))
    assert bool(other.road) == name.endswith('.csv')


def test_an_argoverse_scene(tmp_path):
    path = write(tmp_path / 'data' / '7.csv', argoverse_csv())
    scene = read_scene(path, maps=argoverse_maps(tmp_path / 'maps'))
    assert (scene.id, scene.targets, scene.past.shape) == ('7', [1], (3, 20, 2))
    assert scene.kinds.tolist() == [Kind.EGO, Kind.VEHICLE, Kind.UNKNOWN]
    assert scene.road.flags[0].tolist() == [0, 0, 1, -1, -1]
    (promoted,) = Argoverse1(str(path.parent), promote=True).scenes()
    assert promoted.targets == [1, 0]  # the third stands still
    assert read_scene(write(path, argoverse_csv(steps=20))).future.shape == (3, 0, 2)


def test_the_held_out_fifth_shares_nothing_with_the_rest(tmp_path):
    for number in range(10):
        write(tmp_path / f'{number}.csv', '')
    kept, held = (Argoverse1(str(tmp_path), share=share).files() for share in ('kept', 'held_out'))
    assert (len(kept), len(held), len({*kept, *held})) == (8, 2, 10)


def test_a_json_scene(tmp_path):
    given = dict(
        past=[[[0, 0], None, [2, 0]], [[5, 5], [5, 6], None]], step_s=0.5, agent_ids=[7, 'b']
    )
    scene = read_scene(
        write(tmp_path / 'a.json', json.dumps(dict(given, lanes=[[[0, 0], [9, 0]]])))
    )
    assert (scene.agent_ids, scene.targets, len(scene.road.points)) == (['7', 'b'], [0], 10)


@pytest.mark.parametrize(
    ('name', 'text', 'cause'),
    [
        ('1.csv', argoverse_csv().replace('AGENT', 'OTHERS'), '0 tracks of type AGENT'),
        ('1.csv', argoverse_csv().replace(',X,', ',EAST,'), 'no column X'),
        ('1.csv', argoverse_csv().replace(',', ';').replace('.', ','), 'line 2.*decimal comma'),
        ('1.csv', argoverse_csv() + '100.0,car,AGENT,nan,0,PIT', 'missing, infinite'),
        ('1.csv', argoverse_csv() + '100.0,car,AGENT,9,9,PIT', 'two places'),
        ('1.csv', argoverse_csv() + '200.0,car,AGENT,east,9,PIT', "'east'"),
        ('a.txt', '', 'no positions'),
        ('a.txt', '1 1 2 3\n2 1 2 4', 'give the seconds between them'),
        ('a.txt', '0 1 300 200\n10 1 340 200', 'move at 100 m/s; positions must be metres'),
        ('a.txt', '0 1 2', 'line 1: 3 numbers'),
        ('a.csv', 't,id,x,y\n0,1,2,3', "line 1: head one column 'frame'"),
        ('a.txt', '0.4 1 2 3', 'line 1: the frame is not a whole number'),
        ('a.txt', '0 1 2 3\n1 1 2 3\n999999999999 1 2 3', 'limits'),
        ('a.json', '{"past": [[[0, 0]]]}', 'step_s'),
        ('a.parquet', 'text', 'not an Argoverse 2 scenario'),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_scene_is_named(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=f'{name}: .*{cause}'):
        read_scene(write(tmp_path / name, text))


@pytest.mark.parametrize(
    ('old', 'new', 'cause'),
    [
        ('<Map>', '<!DOCTYPE a [<!ENTITY b "c">]><Map>', 'DOCTYPE'),
        ('</Map>', '', 'line'),
        ('ref="1"', 'ref="99"', "lacks .*'99'"),
        ('x="0"', 'east="0"', "no attribute 'x'"),
    ],
)
def test_a_bad_map_is_named(tmp_path, old, new, cause):
    xml = next(argoverse_maps(tmp_path).glob('*.xml'))
    write(xml, xml.read_text().replace(old, new))
    with pytest.raises(InputError, match=f'vector_map.xml: .*{cause}'):
        read_scene(write(tmp_path / '1.csv', argoverse_csv()), maps=tmp_path)


def test_folds_that_would_leak_are_refused(tmp_path):
    for name in ('train/biwi_eth_train.txt', 'test/biwi_eth.txt'):
        write(tmp_path / name, people_text())
    with pytest.raises(InputError, match='leak'):
        EthUcy(str(tmp_path), 'eth').files()


def test_wrong_settings_are_named():
    with pytest.raises(InputError, match="has no setting 'folder'"):
        build_source(dict(format='nuscenes', folder='x'))
    with pytest.raises(InputError, match='choose from argoverse1'):
        build_source(dict(format='waymo'))


def test_nuscenes_splits_are_disjoint_and_of_the_official_sizes():
    splits = [SPLITS[name] for name in ('train', 'train_val', 'val')]
    assert list(map(len, splits)) == [500, 200, 150]
    assert len(set().union(*splits)) == 850


def test_generated_vehicles_keep_to_the_lanes_and_repeat():
    scene = junction(3, 4)
    assert np.array_equal(scene.future, junction(3, 4).future)
    apart = np.linalg.norm(scene.future[:, :, None] - scene.road.points, axis=-1)
    assert apart.min(-1).max() < 0.7


@pytest.fixture
def people(tmp_path, monkeypatch):
    monkeypatch.setenv('XDG_CACHE_HOME', str(tmp_path / 'cache'))
    for name in 'abc':
        write(tmp_path / 'people' / f'{name}.txt', people_text())
    return EthUcy(str(tmp_path / 'people'))


def shards(tmp_path):
    return {path.name: path for path in tmp_path.glob('cache/mmped/scenes/*/*/?')}


def test_the_cache_returns_what_was_read_and_holds_no_pickle(tmp_path):
    write(tmp_path / 'data' / '7.csv', argoverse_csv())
    source = Argoverse1(str(tmp_path / 'data'), str(argoverse_maps(tmp_path / 'maps')))
    (scene,), cached = source.scenes(), cache.SceneCache(source)
    for copy in (cached, pickle.loads(pickle.dumps(cached))):
        ((ours, target),) = copy
        assert (ours.agent_ids, target) == (scene.agent_ids, 1)
        np.testing.assert_array_equal(ours.past, scene.past)
        np.testing.assert_array_equal(ours.road.points, scene.road.points)


def test_an_interrupted_or_damaged_cache_is_finished_and_no_more(people, tmp_path):
    targets = len(cache.SceneCache(people))
    files = shards(tmp_path)
    untouched = files['0'].stat().st_mtime_ns
    files['1'].unlink()
    os.truncate(files['2'], 100)
    assert len(cache.SceneCache(people)) == targets == 3 * 2 * 3
    assert files['0'].stat().st_mtime_ns == untouched


def test_a_stale_cache_is_rebuilt_and_removed(people, tmp_path, monkeypatch):
    cache.SceneCache(people)
    write(people.files()[0], people_text(steps=20))
    assert len(cache.SceneCache(people)) == 2 + 2 * 2 * 3
    old = shards(tmp_path)
    monkeypatch.setattr(cache, 'VERSION', cache.VERSION + 1)
    cache.SceneCache(people)
    assert len(shards(tmp_path)) == 3
    assert not any(path.exists() for path in old.values())


def test_a_bad_file_in_a_worker_is_named(people):
    write(people.files()[1], 'a b c d')
    with pytest.raises(InputError, match=r'b\.txt: line 1'):
        cache.SceneCache(people)


def test_a_table_with_headings_is_read_by_them(tmp_path):
    path = tmp_path / 'walkers.csv'
    path.write_text('Track_ID,Frame_ID,note,Y,X\n7,0,a,2,1\n7,1,b,4,3\n')
    scene = read_scene(path, step_s=0.4)
    assert (scene.agent_ids, scene.past.tolist()) == (['7'], [[[1, 2], [3, 4]]])
