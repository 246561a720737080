"""A dataset that needs no download."""

import hashlib
from pathlib import Path
from typing import Any

from filelock import FileLock
from mmdet.registry import DATASETS
from mmengine.logging import print_log

from mmped.annotations import crowd
from mmped.datasets.dataset import PedDataset
from mmped.files import cache_folder


@DATASETS.register_module()
class GeneratedCrowdDataset(PedDataset):
    """Generated crowds, drawn on first use and kept in the user's cache folder.

    Args:
        crowd_cfg: the fields of :class:`mmped.annotations.crowd.CrowdSettings`.
    """

    def __init__(self, crowd_cfg: dict[str, Any], **kwargs: Any) -> None:
        folder = _generate_once(crowd.CrowdSettings(**crowd_cfg))
        super().__init__(
            'annotation.odgt', data_root=str(folder), data_prefix=dict(img='Images'), **kwargs
        )


def _generate_once(settings: crowd.CrowdSettings) -> Path:
    key = hashlib.sha256(repr(settings).encode()).hexdigest()[:12]
    folder = cache_folder('crowds') / f'v{crowd.VERSION}-{key}'
    # Every process of a distributed run comes here. The labels are written last.
    with FileLock(f'{folder}.lock'):
        if not (folder / 'annotation.odgt').exists():
            print_log(f'Drawing {settings.images} images into {folder}', logger='current')
            crowd.generate(folder, settings)
    return folder
