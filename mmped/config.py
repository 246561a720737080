"""Loading a config, which needs no torch."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mmengine import Config

from mmped.errors import InputError
from mmped.zoo import find_config

WRONG_SETTING = re.compile(
    r'\w+ is not in the \S+ registry|\w+\.__init__\(\) (got an unexpected keyword|missing \d).*'
)


def load_config(config: str | Path, options: dict[str, Any] | None = None) -> Config:
    """Load a config by path, or a shipped one by name, and apply ``--cfg-options``."""
    path = find_config(config)
    if path.suffix not in ('.py', '.json', '.yaml', '.yml'):
        raise InputError(f'{path}: not a config, which is a .py file')
    try:
        cfg = Config.fromfile(path)
        cfg.merge_from_dict(options or {})
    except ModuleNotFoundError as error:
        if error.name != 'pkg_resources':
            raise
        message = f'{path}: mmdet:: needs pkg_resources. Fix it with: pip install "setuptools<80"'
        raise InputError(message) from error
    except (SyntaxError, NameError, KeyError, TypeError) as error:
        raise InputError(f'{path}: {type(error).__name__}: {error}') from error
    cfg.work_dir = cfg.get('work_dir') or str(Path('work_dirs', path.stem))
    return cfg


def reads_scenes(cfg: Config, split: str) -> bool:
    """Whether that split's dataset is a forecaster's."""
    return 'vectoriser' in (cfg.get(f'{split}_dataloader') or {}).get('dataset', {})


@contextmanager
def naming_wrong_settings(cfg: Config) -> Iterator[None]:
    """Tells a misspelt type or key in one line."""
    try:
        yield
    except (KeyError, TypeError) as error:
        if cause := WRONG_SETTING.search(str(error)):
            raise InputError(f'{cfg.filename}: {cause[0]}') from error
        raise
