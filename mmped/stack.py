"""Checks torch, mmengine, mmcv and mmdet, which mmped uses but never installs."""

from importlib import import_module

from mmped.errors import InputError

# mmcv's ops fit only the torch that they were built against, so no cached wheel will do.
BUILD_MMCV = (
    'pip install "setuptools<80" wheel ninja && pip uninstall -y mmcv mmcv-lite && '
    'pip install --no-build-isolation --no-cache-dir mmcv==2.1.0'
)
# In import order: module, supported versions, and the command that provides it.
STACK = (
    ('torch', '>=2.1', 'pip install "torch>=2.1"'),
    ('cv2', '>=4', 'pip uninstall -y opencv-python; pip install -I opencv-python-headless'),
    ('mmengine', '>=0.10.7,<1', 'pip install mmengine==0.10.7'),
    ('mmcv', '>=2.1,<3', BUILD_MMCV),
    ('mmcv.ops', '', BUILD_MMCV),
    ('mmdet', '>=3.3,<4', 'pip install mmdet==3.3.0'),
)


def require_stack() -> None:
    """Raise one message that names what is wrong and the command that fixes it."""
    from packaging.specifiers import SpecifierSet  # every import of mmped loads this module

    problems: list[str] = []
    fixes: list[str] = []
    for name, versions, fix in STACK:
        try:
            module = import_module(name)
        except ModuleNotFoundError as error:
            # A module that fails for want of an earlier one adds nothing new.
            if not problems or error.name == name:
                problems.append(f'{error.name} is not installed')
                fixes.append(fix)
        except (ImportError, OSError, AssertionError) as error:
            if not problems:
                problems.append(f'{name} does not load ({" ".join(str(error).split())})')
                # mmdet asserts that mmcv is a version that it knows.
                fixes.append(BUILD_MMCV if 'MMCV' in str(error) else fix)
        else:
            if versions and not SpecifierSet(versions).contains(module.__version__, True):
                problems.append(f'{name} is {module.__version__}, not {versions}')
                fixes.append(fix)
    if problems:
        raise InputError(f'{"; ".join(problems)}. Fix it with: {" && ".join(dict.fromkeys(fixes))}')
