"""People followed through a video, and their paths forecast."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from mmped.apis.detection import Detector
from mmped.deploy.structures import Frame, People, Pixels
from mmped.errors import InputError
from mmped.files import replacing
from mmped.video.association import Association
from mmped.video.drawing import draw_forecasts, draw_tracks
from mmped.video.footage import Footage
from mmped.video.frames import Inputs, OnError, refuse
from mmped.video.ground import GroundPlane
from mmped.video.paths import Paths
from mmped.video.writing import FrameWriter, with_progress

if TYPE_CHECKING:
    from mmped.deploy.forecaster import Forecaster
    from mmped.trajectory import Forecast


@dataclass(frozen=True)
class Tracked:
    """One frame, and the people who are followed in it."""

    frame: Frame
    ids: NDArray[np.int64]  # (N,) from 1
    people: People  # in the same order
    forecasts: 'list[Forecast]'  # the latest for those people, in metres
    forecast_frame: int  # the number of the frame that they start at
    ground: GroundPlane | None

    def draw(self) -> Pixels:
        picture = self.frame.pixels.copy()
        if self.ground:
            draw_forecasts(picture, self.forecasts, self.ground)
        draw_tracks(picture, self.ids, self.people.boxes)
        return picture


class Written(NamedTuple):
    frames: int
    files: list[Path]


class Tracker:
    """Detects, tracks and, given the ground plane, forecasts.

    Args:
        detector: by default, ``Detector()``.
        ground: a file or an array: a 3×3 homography from pixels to metres, or four or more rows of
            pixel x, y and ground x, y in metres. The camera must stand still.
        forecaster: by default the pedestrian LAformer that comes with mmped.
    """

    def __init__(
        self,
        detector: Detector | None = None,
        ground: Any = None,
        forecaster: 'Forecaster | None' = None,
    ) -> None:
        if forecaster and ground is None:
            raise InputError('a forecaster works in metres, so it needs the ground plane')
        self.ground = None if ground is None else GroundPlane.of(ground)
        self.detector = detector or Detector()
        if self.ground and forecaster is None:
            from mmped.deploy.forecaster import Forecaster

            forecaster = Forecaster()
        self.forecaster = forecaster

    def __call__(self, video: Inputs, fps: float | None = None) -> Iterator[Tracked]:
        """Each frame's tracks, as it is read.

        Args:
            video: a file, a folder of its frames, or any iterable of RGB arrays.
            fps: its frames a second, where it does not state them or states them wrongly.
        """
        return self._follow(Footage(video, fps))

    def _follow(self, footage: Footage, on_error: OnError = refuse) -> Iterator[Tracked]:
        association = Association(footage.fps, self.detector.confident_score)
        paths = None
        if self.ground and self.forecaster:
            paths = Paths(self.ground, self.forecaster, footage.fps)
        latest: list[Forecast] = []
        forecast_frame = 0
        for frame, found in self.detector.stream(footage.frames(on_error)):
            ids, people = association.update(found)
            fresh = paths.update(ids, people.boxes, frame.pixels.shape[1::-1]) if paths else None
            if fresh is not None:
                latest, forecast_frame = fresh, frame.number
            forecasts = [forecast for forecast in latest if int(forecast.agent_id) in ids]
            ground = paths.ground if paths else None
            yield Tracked(frame, ids, people, forecasts, forecast_frame, ground)

    def write(
        self,
        video: Inputs,
        out: str | Path,
        *,
        fps: float | None = None,
        draw: bool = True,
        progress: bool = False,
        on_error: OnError = refuse,
    ) -> Written:
        """Write MOTChallenge text, any forecasts and an annotated video into the folder ``out``.

        If a frame cannot be read and ``on_error`` returns, the files hold the frames before it.
        """
        footage = Footage(video, fps)
        tracks_path, forecasts_path, video_path = (
            Path(out, f'{footage.name}_{ending}')
            for ending in ('tracks.txt', 'forecasts.jsonl', 'tracks.mp4')
        )
        texts = {tracks_path: _mot_lines} | (
            {forecasts_path: _forecast_lines} if self.ground else {}
        )
        results = self._follow(footage, on_error)
        frames = 0
        with ExitStack() as stack:
            partials = [stack.enter_context(replacing(path)) for path in texts]
            files = [stack.enter_context(partial.open('w')) for partial in partials]
            writer = stack.enter_context(closing(FrameWriter()))
            for tracked in with_progress(results, footage.length, progress):
                frames += 1
                for file, lines in zip(files, texts.values(), strict=True):
                    file.writelines(lines(tracked))
                if draw:
                    writer.write(video_path, tracked.frame, tracked.draw())
            if not frames:
                raise InputError('there was no frame to read, so nothing was written')
        return Written(frames, [*texts, *([video_path] if draw else [])])


def _mot_lines(tracked: Tracked) -> Iterator[str]:
    """MOTChallenge counts frames and pixels from 1."""
    rows = zip(tracked.ids, tracked.people.boxes, tracked.people.scores, strict=True)
    for identity, (x1, y1, x2, y2), score in rows:
        box = f'{x1 + 1:.2f},{y1 + 1:.2f},{x2 - x1:.2f},{y2 - y1:.2f}'
        yield f'{tracked.frame.number},{identity},{box},{score:.4f},-1,-1,-1\n'


def _forecast_lines(tracked: Tracked) -> Iterator[str]:
    for forecast in tracked.forecasts if tracked.forecast_frame == tracked.frame.number else ():
        record = dict(
            frame=tracked.frame.number,
            id=int(forecast.agent_id),
            step_s=forecast.step_s,
            probabilities=forecast.probabilities.astype(float).round(4).tolist(),
            trajectories_m=forecast.trajectories.astype(float).round(2).tolist(),
        )
        yield msgspec.json.encode(record).decode() + '\n'
