"""Images that are decoded once. Most of the time that a large PNG takes to load is inflating it."""

import hashlib
import os
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from mmcv.transforms import LoadImageFromFile
from mmdet.registry import TRANSFORMS

from mmped.files import cache_folder, replacing

SPARE_BYTES = 10 * 2**30  # checkpoints may need the same disk


@TRANSFORMS.register_module()
class LoadImageFromCache(LoadImageFromFile):
    """``LoadImageFromFile``, which keeps the pixels on disk and maps them from there next time.

    Args:
        folder: for the copies, which are safe to delete. By default, in mmped's cache.
    """

    def __init__(self, folder: str | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.folder = Path(folder) if folder else cache_folder('images')
        self.folder.mkdir(parents=True, exist_ok=True)

    def transform(self, results: dict[str, Any]) -> dict[str, Any] | None:
        copy = self._copy_of(Path(results['img_path']))
        if copy.exists():
            image = np.asarray(np.load(copy, mmap_mode='c'))  # a crop reads only its own rows
            return results | dict(img=image, img_shape=image.shape[:2], ori_shape=image.shape[:2])
        loaded = super().transform(results)
        if loaded and shutil.disk_usage(self.folder).free > SPARE_BYTES:
            own = copy.with_suffix(f'.{os.getpid()}')  # another worker may have the same image
            with replacing(own) as partial, partial.open('wb') as file:
                np.save(file, loaded['img'])
            own.replace(copy)
        return loaded

    def _copy_of(self, source: Path) -> Path:
        stat = source.stat()
        identity = repr((source.resolve(), stat.st_size, stat.st_mtime_ns, self))
        return self.folder / f'{hashlib.sha256(identity.encode()).hexdigest()}.npy'
