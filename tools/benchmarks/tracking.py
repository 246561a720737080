"""Scores and times ``mmped track`` on MOTChallenge sequences. Scoring needs ``trackeval``.

    python tools/benchmarks/tracking.py score FOLDER --model CONFIG --checkpoint FILE
    python tools/benchmarks/tracking.py speed SEQUENCE --model CONFIG --checkpoint FILE

``speed`` plays a sequence forwards and backwards into a 640×480 video, and times everything from
decoding it to writing the tracks, the forecasts and the annotated video. The ground plane is fitted
to the sequence's labels, which must have MOT15's world coordinates.
"""

import argparse
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import psutil

from mmped.annotations.mot import find_sequences
from mmped.apis import Detector, Tracker
from mmped.cli._detecting import add_detector_arguments, detector_from
from mmped.deploy.structures import Frame
from mmped.video.footage import Footage
from mmped.video.writing import FrameWriter

SIZE = (640, 480)
MEMORY_SAMPLES = 5


def labels_of(sequence: Path) -> np.ndarray:
    return np.loadtxt(sequence / 'gt' / 'gt.txt', delimiter=',')


def trackeval_data(sequence: Path, length: int, out: Path) -> dict[str, Any]:
    """The sequence and our tracks, after TrackEval's own reading and preprocessing."""
    import trackeval

    has_classes = labels_of(sequence).shape[1] == 9
    (out / f'{sequence.name}_tracks.txt').rename(out / f'{sequence.name}.txt')
    settings = dict(
        GT_FOLDER=str(sequence.parent),
        TRACKERS_FOLDER=str(out.parent),
        TRACKERS_TO_EVAL=[out.name],
        TRACKER_SUB_FOLDER='',
        BENCHMARK='MOT16' if has_classes else 'MOT15',
        SEQ_INFO={sequence.name: length},
        SKIP_SPLIT_FOL=True,
        PRINT_CONFIG=False,
    )
    dataset = trackeval.datasets.MotChallenge2DBox(settings)
    raw = dataset.get_raw_seq_data(out.name, sequence.name)
    return dataset.get_preprocessed_seq_data(raw, 'pedestrian')


def score(detector: Detector, folder: Path, out: Path) -> None:
    from trackeval.metrics import CLEAR, HOTA, Identity

    quiet = dict(PRINT_CONFIG=False)
    metrics = dict(HOTA=HOTA(), IDF1=Identity(quiet), MOTA=CLEAR(quiet))
    results: dict[str, dict[str, Any]] = {name: {} for name in metrics}
    for sequence in find_sequences(folder):
        written = Tracker(detector).write(sequence, out, draw=False)
        data = trackeval_data(sequence, written.frames, out)
        for name, metric in metrics.items():
            results[name][sequence.name] = metric.eval_sequence(data)
    for name, metric in metrics.items():
        results[name]['All'] = metric.combine_sequences(results[name])

    print('| Sequence |', ' | '.join(metrics), '|\n' + '|---' * 4 + '|')
    for row in results['HOTA']:
        cells = [f'{100 * np.mean(results[name][row][name]):.1f}' for name in metrics]
        print(f'| {row} |', ' | '.join(cells), '|')


def looped_video(sequence: Path, length: int, target: Path) -> np.ndarray:
    """Write the video, and return its pairs of pixels and metres."""
    footage = Footage(sequence)
    originals = [frame.pixels for frame in footage.frames()]
    pictures: list[Any] = [cv2.resize(picture, SIZE) for picture in originals]
    with closing(FrameWriter()) as writer:
        for number, picture in enumerate(islice(cycle(pictures + pictures[::-1]), length), 1):
            writer.write(target, Frame(picture, number=number, fps=footage.fps), picture)
    labels = labels_of(sequence)
    feet = (labels[:, 2:4] + labels[:, 4:6] * (0.5, 1)) * SIZE / originals[0].shape[1::-1]
    return np.hstack([feet, labels[:, 7:9]])


def speed(detector: Detector, sequence: Path, length: int, out: Path) -> None:
    video = out / 'looped.mp4'
    tracker = Tracker(detector, looped_video(sequence, length, video))
    footage = Footage(video)

    def watched_frames() -> Iterator[Frame]:
        for frame in footage.frames():
            if frame.number % (length // MEMORY_SAMPLES) == 0:
                memory_mib = psutil.Process().memory_info().rss >> 20
                print(f'{memory_mib} MiB in use at frame {frame.number}', flush=True)
            yield frame

    start = time.perf_counter()
    written = tracker.write(watched_frames(), out, fps=footage.fps)
    print(f'{written.frames / (time.perf_counter() - start):.1f} frames a second')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('task', choices=('score', 'speed'))
    parser.add_argument('folder', type=Path)
    parser.add_argument('--frames', type=int, default=500)
    add_detector_arguments(parser, default_out='')
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        detector, out = detector_from(args), Path(args.out or scratch)
        if args.task == 'score':
            score(detector, args.folder, out)
        else:
            speed(detector, args.folder, args.frames, out)


if __name__ == '__main__':
    main()
