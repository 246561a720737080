"""Detectors for tests of deployment: real ones with random weights, and one of coloured boxes."""

import cv2
import numpy as np
import torch
from mmdet.registry import MODELS
from scipy.optimize import linear_sum_assignment

from mmped.apis import Detector, load_config
from mmped.deploy.structures import People

LENIENT = dict(distance_threshold=1e6, score_thr=0.0, vertex_thr=0.0, link_thr=0.0, max_vertices=10)


def override(settings, **changes):
    """Change those keys wherever they appear."""
    for key, value in settings.items() if isinstance(settings, dict) else enumerate(settings):
        if key in changes:
            settings[key] = changes[key]
        elif isinstance(value, dict | list):
            override(value, **changes)


def random_detector(name, options=None):
    """A config that keeps every score, and its model with weights that vary its outputs."""
    cfg = load_config(name, options)
    override(cfg.model, **LENIENT)
    if 'num_stages' in cfg.model:  # query detectors have their own default
        cfg.model.test_cfg = dict(score_thr=0.0)
    if cfg.model.get('progressive'):
        cfg.model.progressive.setdefault('drop_score', 0.0)
    torch.manual_seed(0)
    model = MODELS.build(cfg.model)
    for key, tensor in model.state_dict().items():
        if key.endswith(('running_mean', 'sampling_offsets.weight')):
            tensor.normal_(0, 0.1)
        elif key.endswith('link.bias'):  # TLL's links then point down
            tensor.fill_(0.5)
        elif key.endswith('running_var'):
            tensor.uniform_(0.5, 1.5)
    model.eval()
    return cfg, model


def noise(height, width, seed=0):
    coarse = np.random.default_rng(seed).integers(0, 256, (height // 8, width // 8, 3), np.uint8)
    return cv2.resize(coarse, (width, height))


def share_alike(ours, theirs, pixels=0.05, score=2e-5):
    """The share of detections that have a partner within those differences."""
    assert len(theirs)
    same = np.abs(ours.boxes[:, None] - theirs.boxes).max(2) <= pixels
    same &= np.abs(ours.scores[:, None] - theirs.scores) <= score
    return same[linear_sum_assignment(same, maximize=True)].sum() / max(same.shape)


def painted(boxes, size=(160, 120)):
    picture = np.zeros((size[1], size[0], 3), np.uint8)
    for x1, y1, x2, y2 in np.round(boxes).astype(int).reshape(-1, 4):
        picture[y1:y2, x1:x2, 0] = 255
    return picture


class RedBoxes:
    """A model to which every red rectangle is a person."""

    confident_score = 0.5
    on_cpu = True

    def __init__(self):
        self.batches = []

    def __call__(self, frames):
        self.batches.append(len(frames))
        return [self.find(frame.pixels) for frame in frames]

    def find(self, pixels):
        stats = cv2.connectedComponentsWithStats((pixels[:, :, 0] > 128).astype(np.uint8))[2][1:]
        boxes = np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:4]]).astype(np.float32)
        return People(boxes, np.full(len(boxes), 0.9, np.float32), np.zeros(len(boxes), np.int64))


def use_red_boxes(monkeypatch):
    monkeypatch.setattr('mmped.apis.detection._load', lambda *_: RedBoxes())
    return Detector


def write_video(path, frames, fps=10):
    writer = cv2.VideoWriter(
        str(path), cv2.VideoWriter.fourcc(*'MJPG'), fps, frames[0].shape[1::-1]
    )
    for frame in frames:
        writer.write(frame[:, :, ::-1].copy())
    writer.release()
    return path
