import sys

import mmcv
import pytest

from mmped.errors import InputError
from mmped.stack import require_stack
from tests.processes import python


def train_with(tmp_path, module, source):
    """The command's message when that module is replaced."""
    (tmp_path / f'{module}.py').write_text(source)
    done = python('-m', 'mmped', 'train', 'x.py', cwd=tmp_path, check=False)
    assert done.returncode == 1
    (message,) = done.stdout.splitlines()
    return message


def test_a_missing_package_gets_its_command(tmp_path):
    message = train_with(tmp_path, 'mmdet', "raise ModuleNotFoundError(name='mmdet')")
    assert message == 'mmped train: mmdet is not installed. Fix it with: pip install mmdet==3.3.0'


def test_opencv_without_libgl(tmp_path):
    message = train_with(tmp_path, 'cv2', "raise ImportError('libGL.so.1: cannot open')")
    assert 'libGL' in message
    assert message.endswith('opencv-python-headless')


def test_mmcv_without_its_ops(monkeypatch):
    monkeypatch.setitem(sys.modules, 'mmcv.ops', None)
    with pytest.raises(InputError, match=r'mmcv.ops is not installed.*--no-cache-dir mmcv=='):
        require_stack()


def test_an_unsupported_version(monkeypatch):
    monkeypatch.setattr(mmcv, '__version__', '1.7.0')
    with pytest.raises(InputError, match=r'mmcv is 1.7.0, not >=2.1,<3. Fix it with: pip'):
        require_stack()
