"""Images straight from Caltech's videos."""

from typing import Any

import mmcv
import numpy as np
from mmcv.transforms import LoadImageFromFile
from mmdet.registry import TRANSFORMS

from mmped.annotations.seq import read_frame, split_frame_name
from mmped.errors import InputError


@TRANSFORMS.register_module()
class LoadImageFromSeq(LoadImageFromFile):
    """``LoadImageFromFile`` that also takes a frame of a video, named like ``V000.seq#29``."""

    def transform(self, results: dict[str, Any]) -> dict[str, Any] | None:
        frame = split_frame_name(results['img_path'])
        if frame is None:
            return super().transform(results)
        image = mmcv.imfrombytes(read_frame(*frame), self.color_type, backend=self.imdecode_backend)
        if image is None:
            raise InputError(f'{results["img_path"]}: not a readable image')
        results['img'] = image.astype(np.float32) if self.to_float32 else image
        results['img_shape'] = results['ori_shape'] = image.shape[:2]
        return results
