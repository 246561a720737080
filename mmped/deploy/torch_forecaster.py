"""LAformer on PyTorch, and its export."""

from importlib.resources import files
from pathlib import Path

import numpy as np
import torch
from mmengine import Config
from mmengine.model import BaseDataPreprocessor
from torch import Tensor, nn

from mmped.config import load_config, reads_scenes
from mmped.deploy.exporting import same_outputs, write_onnx
from mmped.errors import InputError
from mmped.trajectory.laformer import LAformer
from mmped.trajectory.readers.junctions import junction
from mmped.trajectory.vectors import build_vectoriser, model_inputs
from mmped.weights.trained import load_model, only_warnings

DEFAULT_CONFIG = 'laformer_pedestrians'
DEFAULT_WEIGHTS = files('mmped.trajectory') / 'pedestrians.safetensors'
DYNAMIC_AXES = dict(
    tracks={1: 'tracks', 2: 'track_rows'},
    lanes={1: 'slices', 2: 'lane_rows'},
    lane_probabilities={2: 'slices'},
)


class TorchForecaster:
    """Named arrays in, named arrays out, as with an exported model."""

    def __init__(
        self,
        model: str | Path | Config | None,
        checkpoint: str | Path | None = None,
        device: str | None = None,
    ) -> None:
        with only_warnings():
            cfg = model if isinstance(model, Config) else load_config(model or DEFAULT_CONFIG)
        name = Path(cfg.filename or 'the config')
        if not reads_scenes(cfg, 'test'):
            raise InputError(f'{name.name}: not the config of a forecaster')
        if name.stem == DEFAULT_CONFIG:
            checkpoint = checkpoint or str(DEFAULT_WEIGHTS)
        if cfg.model.type == LAformer.__name__:
            # Looking a name up would import all of MMDetection's models, which takes a second.
            cfg = cfg.copy()
            cfg.model = dict(cfg.model, type=LAformer, data_preprocessor=BaseDataPreprocessor())
        self.model: LAformer = load_model(cfg, checkpoint, device)
        self.vectoriser = dict(cfg.test_dataloader.dataset.vectoriser)

    @torch.inference_mode()
    def __call__(self, **arrays: np.ndarray) -> dict[str, np.ndarray]:
        inputs = {k: torch.from_numpy(v).to(self.model.stage.device) for k, v in arrays.items()}
        return {name: output.cpu().numpy() for name, output in self.model(inputs).items()}


class _Positional(nn.Module):
    def __init__(self, model: LAformer, names: list[str]) -> None:
        super().__init__()
        self.model, self.names = model, names

    def forward(self, *tensors: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.model(dict(zip(self.names, tensors, strict=True))).values())


def export_forecaster(cfg: Config, checkpoint: str | Path | None, target: str | Path) -> float:
    """Write ONNX, with any number of scenes, tracks and lanes. Returns its largest difference."""
    forecaster = TorchForecaster(cfg, checkpoint, 'cpu')
    vectoriser = build_vectoriser(forecaster.vectoriser)
    samples = [vectoriser(junction(0, number), 0) for number in range(6)]
    example, *trials = (
        {name: torch.from_numpy(array) for name, array in model_inputs(batch).items()}
        for batch in (samples[:2], samples[2:3], samples[3:])
    )
    module, outputs = _Positional(forecaster.model, list(example)), list(forecaster.model(example))
    return write_onnx(
        module,
        target,
        example=example,
        outputs=outputs,
        axes={name: {0: 'batch', **DYNAMIC_AXES.get(name, {})} for name in (*example, *outputs)},
        metadata=dict(kind='forecaster', vectoriser=forecaster.vectoriser),
        check=same_outputs(module, trials),
    )
