"""Random changes to a training scene."""

from dataclasses import dataclass, replace

import numpy as np

from mmped.errors import InputError
from mmped.trajectory.scene import Scene
from mmped.trajectory.vectors import Sample, Vectoriser


@dataclass(frozen=True)
class Augmentation:
    """
    Attributes:
        mirror: the chance that left and right are exchanged.
        zoom: the least and the most that a scene with no map is enlarged by.
        jitter, jitter_m: the chance that the past gets a tracker's noise, and the most that its
            standard deviation may be.
        shorten: the chance that the past is cut to a random length.
    """

    mirror: float = 0.0
    zoom: tuple[float, float] = (1.0, 1.0)
    jitter: float = 0.0
    jitter_m: float = 0.05
    shorten: float = 0.0

    def __call__(self, scene: Scene, target: int, vectoriser: Vectoriser) -> Sample:
        mirror, zoom, jitter, shorten = np.random.random(4)
        past, future, (least, most) = scene.past, scene.future, self.zoom
        if (least, most) != (1, 1):
            if scene.road and vectoriser.lanes:
                raise InputError('augmentation.zoom would move the agents off their lanes')
            factor = least * (most / least) ** zoom
            past, future = past * factor, future * factor
        if jitter < self.jitter:
            past = past + np.random.normal(0, self.jitter_m * jitter / self.jitter, past.shape)
        if shorten < self.shorten:
            past = past.copy()
            past[:, : -np.random.randint(1, vectoriser.past_steps)] = np.nan
        sample = vectoriser(replace(scene, past=past, future=future), target)
        return vectoriser.mirrored(sample) if mirror < self.mirror else sample
