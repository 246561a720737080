import mmdet.registry
import pytest
from mmengine import Registry

from mmped.registry import NAMES, register_all
from tests.processes import python


def test_the_table_lists_exactly_what_is_registered():
    register_all()
    found = {}
    for kind, registry in vars(mmdet.registry).items():
        if isinstance(registry, Registry) and registry.scope == 'mmdet':
            ours = {n for n, c in registry.module_dict.items() if c.__module__.startswith('mmped')}
            found.update({kind: ours} if ours else {})
    assert found == {kind: set(names) for kind, names in NAMES.items()}


@pytest.mark.parametrize(
    'imports',
    [
        "import sys, mmped; assert 'torch' not in sys.modules",
        'import mmdet.apis, mmped',
    ],
)
def test_importing_mmped_is_enough_in_any_order(imports):
    build = (
        "from mmdet.registry import MODELS; print(MODELS.build(dict(type='CSPHead')).loss_centre)"
    )
    assert 'CentreFocalLoss()' in python('-c', f'{imports}\n{build}').stdout
