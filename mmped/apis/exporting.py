"""Any config's model as ONNX."""

from pathlib import Path

import numpy as np
from mmdet.registry import DATASETS
from mmengine import Config

from mmped.annotations.crowd import CrowdSettings
from mmped.annotations.crowd.writing import frames
from mmped.annotations.images import read_image
from mmped.deploy.detector_export import export_detector
from mmped.deploy.graphs import graph_of
from mmped.deploy.loading import ConfigLike, config_of, load_detector
from mmped.deploy.runtime import is_onnx
from mmped.deploy.structures import Pixels
from mmped.deploy.torch_forecaster import export_forecaster
from mmped.errors import InputError
from mmped.weights.trained import only_warnings


def export(
    config: ConfigLike,
    checkpoint: str | Path | None,
    target: str | Path,
    image: str | Path | None = None,
) -> float:
    """Write ``target`` if ONNX Runtime agrees with PyTorch, and return their largest difference.

    Args:
        config, checkpoint: as for ``Detector``, or a forecaster's.
        image: a picture with people to check a detector on. By default, the first of the config's
            test data, or where that is absent a generated crowd.
    """
    if not is_onnx(target):
        raise InputError(f'{target}: end the name in .onnx')
    cfg = config_of(config)
    if cfg.model.type == 'LAformer':
        return export_forecaster(cfg, checkpoint, target)
    graph = graph_of(load_detector(cfg, checkpoint, 'cpu'))
    picture = read_image(Path(image)) if image else _sample_picture(cfg)
    return export_detector(graph, cfg, target, picture)


def _sample_picture(cfg: Config) -> Pixels:
    try:
        with only_warnings():
            dataset = DATASETS.build(cfg.test_dataloader.dataset)
        return read_image(Path(dataset.get_data_info(0)['img_path']))
    except (InputError, OSError):
        _, frame = next(frames(CrowdSettings(images=1, size=(640, 480))))
        return np.array(frame.picture)
