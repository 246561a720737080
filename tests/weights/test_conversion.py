import pytest
import torch

from mmped.cli import convert
from mmped.errors import InputError
from mmped.weights import CONVERTERS, Converter, convert_checkpoint, load_from_file
from mmped.zoo import find_config

RULES = [(r'spare\.', None), (r'gain\.(w)', r'\1')]


@pytest.fixture
def run(tmp_path):
    config = tmp_path / 'conv.py'
    config.write_text("model = dict(type='Conv2d', in_channels=1, out_channels=2, kernel_size=1)")

    def run(weights):
        torch.save(dict(model=weights), tmp_path / 'theirs.pth')
        converter = Converter(str(config), 'model', RULES)
        return convert_checkpoint(converter, tmp_path / 'theirs.pth', tmp_path / 'ours.pth')

    return run


def test_names_are_rewritten_and_nothing_is_overwritten(run, tmp_path):
    weights = {
        'gain.weight': torch.ones(2, 1, 1, 1),
        'bias': torch.ones(2),
        'spare.x': torch.ones(1),
    }
    assert run(weights) == ['spare.x']
    assert set(load_from_file(tmp_path / 'ours.pth')['state_dict']) == {'weight', 'bias'}
    with pytest.raises(InputError, match='exists'):
        run(weights)


def test_every_misfit_is_reported_and_nothing_is_written(run, tmp_path):
    expected = r'1 missing \(bias\); 1 left over \(extra\); 1 wrong shape \(weight\)'
    with pytest.raises(InputError, match=expected):
        run({'gain.weight': torch.ones(3), 'extra': torch.ones(1)})
    assert not (tmp_path / 'ours.pth').exists()


def test_the_command_offers_every_converter_and_each_has_its_config():
    assert set(convert.KINDS) == set(CONVERTERS)
    assert all(find_config(converter.config).is_file() for converter in CONVERTERS.values())
