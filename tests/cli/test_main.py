import pytest

from mmped import zoo
from mmped.cli import COMMANDS, main
from tests.processes import python


def test_help_imports_no_part_of_the_stack():
    script = f"""
import contextlib, sys
sys.argv[0] = 'mmped'
from mmped.cli import main
for command in {list(COMMANDS)}:
    with contextlib.suppress(SystemExit):
        main([command, '--help'])
assert not {{'torch', 'mmengine', 'cv2'}} & set(sys.modules)
"""
    assert python('-c', script).stdout.count('usage: mmped') == len(COMMANDS)


def test_models_lists_every_config(capsys):
    assert main(['models', '--paths']) == 0
    assert sorted(capsys.readouterr().out.split()) == sorted(map(str, zoo.shipped_configs()))


def test_models_filters_by_words(capsys):
    assert main(['models', 'CSP', 'r18_quickstart']) == 0
    _, row = capsys.readouterr().out.splitlines()
    assert row.startswith('csp_r18_quickstart ')


@pytest.mark.parametrize(
    ('arguments', 'cause'),
    [
        (['train', 'nothing.py'], 'nothing.py: no such config'),
        (['train', 'csp_r18_quickstrat'], 'did you mean csp_r18_quickstart?'),
        (['data', 'stats', 'laformer_quickstart'], 'has scenes, not boxes'),
        (['train', 'broken.py'], 'broken.py: SyntaxError'),
        (['train', 'csp_r18_quickstart', '--cfg-options', 'lr'], 'takes KEY=VALUE, not lr'),
        (['train', 'csp_r18_mot'], 'data/mot/train'),
        (['test', 'csp_r18_quickstart', 'nothing.pth'], 'nothing.pth: no such checkpoint'),
        (['convert', 'pedestron-csp', 'broken.py', 'out.pth'], 'broken.py: cannot load'),
    ],
)
def test_a_mistake_gets_one_line(arguments, cause, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv('MMPED_DATA', raising=False)
    (tmp_path / 'broken.py').write_text('model = dict(')
    assert main(arguments) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert cause in message
