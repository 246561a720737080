import runpy

import pytest

from mmped import zoo
from mmped.cli import main


def test_the_zoo_page_shows_the_metafiles():
    tool = runpy.run_path(str(zoo.ROOT / 'tools/benchmarks/zoo_page.py'))
    page = tool['PAGE'].read_text(encoding='utf-8')
    assert tool['refreshed'](page) == page, 'run tools/benchmarks/zoo_page.py'
    assert all(f'[{name}](../configs/' in page for name in zoo.methods())


def test_every_result_says_whose_it_is():
    for model in zoo.models():
        for result in model.get('Results', []):
            assert len({'Published', 'Measured', 'Row'} & set(result)) == 1, model['Name']


def test_models_shows_labels_and_whose_figure_it_is(capsys):
    assert main(['models', 'w3net']) == 0
    _, ours, published = capsys.readouterr().out.splitlines()
    assert 'full, visible, depth maps' in ours
    assert '(ours)' in ours
    assert "W3Net's Reasonable MR 9.3 (published)" in published


def test_mim_reads_our_figures_and_the_published_ones():
    search = pytest.importorskip('mim.commands.search')
    index = search.load(str(zoo.ROOT / 'model-index.yml'))
    index.build_models_with_collections()
    table = search.convert2df(index)
    assert table.loc['alfnet_r50_citypersons', 'citypersons/reasonable_mr'] == 12
    assert table.loc['alfnet_r18_quickstart', 'generated crowds/ap50'] > 0
