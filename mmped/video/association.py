"""Gives detections the identities of earlier ones, with MMDetection's ByteTrack."""

import numpy as np
import torch
from mmdet.models.trackers import ByteTracker
from mmdet.structures import DetDataSample
from mmengine.structures import InstanceData
from numpy.typing import NDArray

from mmped.deploy.structures import People
from mmped.errors import optional_import

LOST_S = 1.5  # how long a person may be out of sight and keep their identity
FRAMES_TO_CONFIRM = 2
FAINT_SHARE = 1 / 3  # of the confident score: a detection above it may continue a track


class Association:
    """The tracks of one video. A detection of ``confident_score`` may start one."""

    def __init__(self, fps: float, confident_score: float) -> None:
        optional_import('lap')
        self._tracker = ByteTracker(
            motion=dict(type='KalmanFilter'),
            obj_score_thrs=dict(high=confident_score, low=FAINT_SHARE * confident_score),
            init_track_thr=confident_score,
            num_tentatives=FRAMES_TO_CONFIRM,
            num_frames_retain=max(round(LOST_S * fps), FRAMES_TO_CONFIRM),
        )
        self._frame = 0

    def update(self, people: People) -> tuple[NDArray[np.int64], People]:
        """The identities, from 1, and the detections of the confirmed tracks in the next frame."""
        people = people[(people.boxes[:, 2:] > people.boxes[:, :2]).all(1)]
        columns = dict(bboxes=people.boxes, scores=people.scores, labels=people.labels)
        sample = DetDataSample(metainfo=dict(frame_id=self._frame))
        sample.pred_instances = InstanceData(**{k: torch.tensor(v) for k, v in columns.items()})
        tracked = self._tracker.track(sample)
        self._frame += 1
        # It would keep every box of a track, and reads only the last few.
        for track in self._tracker.tracks.values():
            for history in self._tracker.memo_items:
                del track[history][:-FRAMES_TO_CONFIRM]

        ids = tracked.instances_id.numpy()
        order = [row for row in ids.argsort() if not self._tracker.tracks[ids[row]].tentative]
        boxes, scores, labels = (tracked[name].numpy()[order] for name in columns)
        return ids[order] + 1, People(boxes, scores, labels, name=people.name)
