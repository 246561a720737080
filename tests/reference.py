"""Where the tests marked `reference` find their cases."""

import os
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
ROOT = Path(os.environ.get('MMPED_REFERENCE_DATA', CHECKOUT.parent / 'shared' / 'data'))


def reference(folder):
    """The folder of that name. Without it, the calling test or module skips, or fails in CI."""
    path = ROOT / folder
    if not path.is_dir():
        reason = f'{path} is absent; set MMPED_REFERENCE_DATA'
        if os.environ.get('MMPED_REQUIRE_REFERENCE'):
            pytest.fail(reason)
        pytest.skip(reason, allow_module_level=True)
    return path
