"""Where mmped keeps files, and how it writes them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def cache_folder(name: str) -> Path:
    """A folder for what can be made again."""
    folder = Path(os.environ.get('XDG_CACHE_HOME') or Path.home() / '.cache', 'mmped', name)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def replacing(target: str | Path) -> Iterator[Path]:
    """Yield a path that becomes ``target`` once written, so that a crash never leaves half."""
    target = Path(target)
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f'.{target.name}.partial')
    try:
        yield partial
        with partial.open('rb+') as file:
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        if error.errno and not error.filename:
            error.filename = str(target)  # a full disk names no file
        raise
    finally:
        partial.unlink(missing_ok=True)
