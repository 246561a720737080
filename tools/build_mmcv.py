"""Install mmcv with its compiled ops into the running Python, building it at most once.

A wheel fits only the torch that it was built against, which pip's own cache does not know, so
wheels are kept in ``$XDG_CACHE_HOME/mmped/wheels`` under a key of Python, torch and CUDA.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
from pathlib import Path

import torch
from torch.utils.cpp_extension import CUDA_HOME

from mmped.files import cache_folder

MMCV = 'mmcv==2.1.0'
# These define helpers or macros that clash with their neighbours'.
COMPILED_ALONE = ('bezier_align', 'psamask', 'roi_align_rotated', 'rotated_feature_align')


def pip(*args: str | Path, **env: str) -> None:
    # torch looks for ninja on PATH, and the environment need not be activated.
    path = os.pathsep.join([sysconfig.get_path('scripts'), os.environ['PATH']])
    command = [sys.executable, '-m', 'pip', *map(str, args)]
    subprocess.run(command, check=True, env={**os.environ, 'PATH': path, **env})


def wheel_folder() -> Path:
    key = [MMCV.replace('==', '-'), sys.implementation.cache_tag, sysconfig.get_platform()]
    key.append(f'torch{torch.__version__}')
    if torch.cuda.is_available():
        cards = map(torch.cuda.get_device_capability, range(torch.cuda.device_count()))
        key += [f'cuda{torch.version.cuda}', *sorted({f'sm{a}{b}' for a, b in cards})]
    return cache_folder('wheels') / '-'.join(key)


def merge_sources(folder: Path, apart: tuple[str, ...] = ()) -> None:
    """Compile a folder as one unit: nearly all of each file's time goes to torch's headers."""
    sources = sorted(path for path in folder.glob('*.cpp') if path.stem not in apart)
    included = [path.rename(path.with_suffix('.inc')) for path in sources]
    (folder / 'merged.cpp').write_text(''.join(f'#include "{path.name}"\n' for path in included))


def build(cache: Path) -> None:
    if torch.cuda.is_available() and CUDA_HOME is None:
        sys.exit(
            f"mmcv's GPU ops need the CUDA {torch.version.cuda} toolkit. Install it and set "
            'CUDA_HOME, or build for the CPU alone with CUDA_VISIBLE_DEVICES= make setup'
        )
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        work = Path(scratch)
        only = ['--no-deps', '--no-build-isolation']
        pip('download', '--quiet', *only, '--no-binary=mmcv', '--dest', work, MMCV)
        with tarfile.open(next(work.glob('*.tar.gz'))) as archive:
            archive.extractall(work, filter='data')
        source = next(work.glob('mmcv-*/setup.py')).parent
        merge_sources(source / 'mmcv/ops/csrc/pytorch')
        merge_sources(source / 'mmcv/ops/csrc/pytorch/cpu', apart=COMPILED_ALONE)
        flags = {name: f'{os.environ.get(name, "")} -O3 -g0 -w' for name in ('CFLAGS', 'CXXFLAGS')}
        pip('wheel', '--verbose', *only, '--wheel-dir', work, source, MMCV_WITH_OPS='1', **flags)
        shutil.move(next(work.glob('*.whl')), cache)


def main() -> None:
    cache = wheel_folder()
    if not any(cache.glob('*.whl')):
        print(f'Building {MMCV} once, into {cache}', flush=True)
        build(cache)
    pip('install', '--quiet', '--no-deps', '--force-reinstall', next(cache.glob('*.whl')))


if __name__ == '__main__':
    main()
