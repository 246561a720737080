"""Builds mmped, with the ``mmped/.mim`` folder in which mim looks for configs and tools."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py
from setuptools.command.editable_wheel import editable_wheel

ROOT = Path(__file__).parent.resolve()
FOR_MIM = ('model-index.yml', 'configs/**/*.py', 'configs/*/*.yml', 'configs/*/*.md', 'tools/*.*')


def requirements(name: str) -> list[str]:
    lines = (ROOT / 'requirements' / f'{name}.txt').read_text(encoding='utf-8').splitlines()
    return [name for line in lines if (name := line.partition('#')[0].strip())]


def write_mim_folder(site: Path, editable: bool = False) -> None:
    folder = site / 'mmped' / '.mim'
    shutil.rmtree(folder, ignore_errors=True)
    for source in (path for pattern in FOR_MIM for path in ROOT.glob(pattern)):
        target = folder / source.relative_to(ROOT)
        target.parent.mkdir(parents=True, exist_ok=True)
        if editable and source.suffix == '.py' and ROOT / 'configs' in source.parents:
            # A copy would not follow edits in the checkout.
            target.write_text(f'_base_ = {str(source)!r}\n', encoding='utf-8')
        else:
            shutil.copy(source, target)


class BuildPy(build_py):
    def run(self) -> None:
        super().run()
        if not self.editable_mode:
            write_mim_folder(Path(self.build_lib))


class EditableWheel(editable_wheel):
    """mim looks in site-packages even for an editable install, so put ``.mim`` there."""

    def run(self) -> None:
        # Only a path entry lets the checkout's package win over site-packages/mmped.
        self.mode = 'compat'
        super().run()
        wheel = [sys.executable, '-m', 'wheel']
        with tempfile.TemporaryDirectory() as scratch:
            built = next(Path(self.dist_dir).glob('*.whl'))
            subprocess.run([*wheel, 'unpack', '--dest', scratch, built], check=True)
            built.unlink()
            unpacked = next(Path(scratch).iterdir())
            write_mim_folder(unpacked, editable=True)
            subprocess.run([*wheel, 'pack', '--dest-dir', self.dist_dir, unpacked], check=True)


setup(
    name='mmped',
    version=re.findall(r"__version__ = '(.+)'", (ROOT / 'mmped/__init__.py').read_text())[0],
    description='Pedestrian detection in crowds and motion forecasting, as an MMDetection plugin',
    long_description=(ROOT / 'README.md').read_text(encoding='utf-8'),
    long_description_content_type='text/markdown',
    license='Apache-2.0',
    python_requires='>=3.10',
    packages=find_packages(include=['mmped', 'mmped.*']),
    package_data={'mmped': ['py.typed'], 'mmped.trajectory': ['*.safetensors']},
    install_requires=requirements('runtime'),
    extras_require={
        'mim': requirements('mminstall'),
        'optional': requirements('optional'),
        'tests': requirements('tests'),
    },
    entry_points={'console_scripts': ['mmped = mmped.cli:main']},
    cmdclass={'build_py': BuildPy, 'editable_wheel': EditableWheel},
)
