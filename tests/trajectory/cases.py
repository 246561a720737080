"""The real scenes, weights and golden values under trajectories/ in the reference data."""

import atexit
import shutil
import tarfile
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import torch

from mmped.trajectory.readers import NuScenes
from mmped.trajectory.vectors import model_inputs, model_labels
from tests.reference import reference


@cache
def unpacked(archive, *names):
    """The folder that an archive unpacks to; only the files of those names, if any are given."""
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    with tarfile.open(reference('trajectories') / archive, 'r|xz') as members:
        for member in members:
            if member.isfile() and (not names or Path(member.name).name in names):
                target = folder / member.name
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(members.extractfile(member).read())
    return folder


def goldens(dataset):
    paths = sorted(reference('trajectories/oracle').glob(f'{dataset}_*.npz'))
    assert paths
    return {path.stem.partition('_')[2]: dict(np.load(path)) for path in paths}


@cache
def nuscenes():
    tables = next(unpacked('nuscenes/nuscenes_mini_rebuilt.tar.xz').glob('*/v1.0-*'))
    return NuScenes(str(tables.parent), tables.name)


def nuscenes_target(golden):
    scene = nuscenes().scene(str(golden['sample_token']))
    return scene, scene.agent_ids.index(str(golden['instance_token']))


def as_batch(samples, **more):
    labels = model_labels(samples) if samples[0].future is not None else {}
    return {k: torch.as_tensor(v) for k, v in {**model_inputs(samples), **labels, **more}.items()}
