import logging
import os
import sys

import pytest
from hypothesis import settings

settings.register_profile('quick', max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile('quick')

# Tests run side by side, one per core.
os.environ.setdefault('OMP_NUM_THREADS', '1')
# mmengine's loggers outlive the captured streams that they write to, and would say so on stderr.
logging.raiseExceptions = False
# The user's datasets are no business of the tests.
os.environ.pop('MMPED_DATA', None)


@pytest.fixture(scope='session', autouse=True)
def _own_cache(tmp_path_factory):
    """Generated crowds go into the test's folder, and never into the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv('XDG_CACHE_HOME', str(tmp_path_factory.mktemp('cache')))
        yield


@pytest.fixture
def amp_anywhere(monkeypatch):
    """--amp is tested in bfloat16 even on a CPU that would do without."""
    monkeypatch.setattr('mmped.ops.bfloat16.cpu_has_bfloat16', lambda: True)


@pytest.fixture(autouse=True)
def _mmdet_scope():
    """Tests that build models do so in MMDetection's scope, as every config does."""
    if 'mmdet.registry' not in sys.modules:
        yield
        return
    from mmengine import DefaultScope

    with DefaultScope.overwrite_default_scope('mmdet'):
        yield
