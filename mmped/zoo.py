"""The configs that come with mmped, and the metafiles that describe them."""

from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from mmped.errors import InputError

_PACKAGE = Path(__file__).parent
# A wheel carries configs/ and model-index.yml in .mim; a checkout has them beside the package.
ROOT = _PACKAGE / '.mim' if (_PACKAGE / '.mim').is_dir() else _PACKAGE.parent


def shipped_configs() -> list[Path]:
    return sorted(ROOT.glob('configs/[!_]*/[!_]*.py'))


def find_config(name: str | Path) -> Path:
    """The file at that path, or else the shipped config of that name."""
    if Path(name).is_file():
        return Path(name)
    stem, shipped = Path(name).name.removesuffix('.py'), {p.stem: p for p in shipped_configs()}
    if stem in shipped:
        return shipped[stem]
    alike = get_close_matches(stem, shipped, n=1, cutoff=0.8)
    hint = f'did you mean {alike[0]}?' if alike else '`mmped models` lists those of mmped'
    raise InputError(f'{name}: no such config; {hint}')


def models() -> list[dict[str, Any]]:
    """Every metafile's entries, in the model-index format that ``mim search`` reads."""
    return [model for metafile in _metafiles() for model in metafile['Models']]


def methods() -> dict[str, dict[str, Any]]:
    """The metafiles' collections, by the name that a model's ``In Collection`` gives."""
    return {own['Name']: own for metafile in _metafiles() for own in metafile['Collections']}


@cache
def _metafiles() -> list[dict[str, Any]]:
    index = yaml.safe_load((ROOT / 'model-index.yml').read_bytes())
    return [yaml.safe_load((ROOT / path).read_bytes()) for path in index['Import']]
