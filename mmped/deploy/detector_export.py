"""Exports a detector, and holds the file's detections to PyTorch's."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np
import torch
from mmengine import Config
from scipy.optimize import linear_sum_assignment

from mmped.deploy.exporting import Disagreement, write_onnx
from mmped.deploy.graphs import DetectorGraph
from mmped.deploy.onnx_model import OnnxModel, Resize
from mmped.deploy.runtime import Session
from mmped.deploy.structures import Frame, People, Pixels
from mmped.deploy.torch_model import TorchModel, picture_transforms
from mmped.errors import InputError

BOX_TOLERANCE = 1e-3  # of the picture's longer side
SCORE_TOLERANCE = 1e-3
# Rounding can put a box on the other side of a threshold, or change which of two is suppressed.
STRAY_SHARE = 0.05


def export_detector(
    graph: DetectorGraph, cfg: Config, target: str | Path, picture: Pixels
) -> float:
    """Returns the largest distance in pixels between a box of the file and that of PyTorch."""
    resize = _resize_of(cfg)
    reference = TorchModel(graph.detector, cfg)
    # Neither the batch nor, in the second trial, the shape is that of the trace.
    trials = [[picture, picture[:, ::-1].copy()], [picture[: 2 * len(picture) // 3]]]
    metadata = dict(
        kind='detector', resize=asdict(resize), confident_score=reference.confident_score
    )
    return write_onnx(
        graph,
        target,
        example=dict(images=torch.tensor(resize(picture))[None]),
        outputs=list(graph.OUTPUTS),
        axes=dict(graph.OUTPUTS, images={0: 'batch', 1: 'height', 2: 'width'}),
        metadata=metadata | graph.metadata,
        check=partial(_same_detections, reference, trials),
    )


def _resize_of(cfg: Config) -> Resize:
    resize = Resize()
    for step in picture_transforms(cfg)[0]:
        if step['type'] == 'Resize':
            resize = Resize(**{name: step[name] for name in asdict(resize) if name in step})
        elif not step['type'].startswith('Pack'):
            raise InputError(f'{cfg.filename}: cannot export a test pipeline with {step["type"]}')
    return resize


def _same_detections(
    reference: TorchModel, trials: Sequence[Sequence[Pixels]], session: Session
) -> float:
    exported = OnnxModel(session)
    distances: list[float] = []
    for pictures in trials:
        tolerance = BOX_TOLERANCE * max(pictures[0].shape)
        frames = list(map(Frame, pictures))
        for ours, theirs in zip(exported(frames), reference(frames), strict=True):
            distances.extend(_paired_distances(ours, theirs[theirs.scores > 0], tolerance))
    if not distances:
        raise Disagreement('the model finds nobody in the picture; name another with --image')
    return float(max(distances))


def _paired_distances(ours: People, theirs: People, tolerance: float) -> np.ndarray:
    distance = np.abs(ours.boxes[:, None] - theirs.boxes).max(2)
    same = (distance <= tolerance) & (ours.labels[:, None] == theirs.labels)
    same &= np.abs(ours.scores[:, None] - theirs.scores) <= SCORE_TOLERANCE
    pairs = linear_sum_assignment(np.where(same, distance, 1e6))
    agreeing, total = same[pairs].sum(), max(len(ours), len(theirs))
    if agreeing < (1 - STRAY_SHARE) * total:
        raise Disagreement(f"only {agreeing} of {total} detections equal PyTorch's")
    return distance[pairs][same[pairs]]
