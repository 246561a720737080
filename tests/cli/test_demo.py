import re

import pytest

from mmped.cli import main
from tests.processes import cfg_options


def test_the_demo_prints_its_figures_and_draws(tmp_path, capsys):
    assert main(['demo', '--work-dir', str(tmp_path), *cfg_options()]) == 0
    assert re.search(r'MR⁻² [\d.]+%   AP [\d.]+%   JI [\d.]+%', capsys.readouterr().out)
    assert len(list(tmp_path.glob('csp_*.png'))) == 2
    assert len(list(tmp_path.glob('pictures/*.jpg'))) == 5


@pytest.mark.slow
def test_the_demo_learns_to_find_people(tmp_path, capsys):
    assert main(['demo', '--work-dir', str(tmp_path)]) == 0
    assert float(re.search(r'AP ([\d.]+)%   JI', capsys.readouterr().out)[1]) > 70
