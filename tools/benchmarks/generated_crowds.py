"""Print the table of docs/generated-crowds.md: how crowded the images are, and their cost."""

import json
import tempfile
import time
from typing import Any, NamedTuple

import numpy as np

from mmped.annotations.crowd import CrowdSettings, generate

CASES = {
    'defaults': CrowdSettings(images=1000, seed=100),
    '`crowding=0.25`': CrowdSettings(images=200, seed=100, crowding=0.25),
    '`crowding=2`': CrowdSettings(images=200, seed=100, crowding=2),
    '`clip_length=8, depth=True`': CrowdSettings(images=200, seed=100, clip_length=8, depth=True),
    '`size=(1280, 720)`': CrowdSettings(images=50, seed=100, size=(1280, 720)),
}


class Crowding(NamedTuple):
    people: float  # counted, an image
    pairs: float  # of them with IoU over 0.5, an image
    lost: float  # the share of them that NMS at 0.5 removes from the true boxes, nearest first


def measure(records: list[dict[str, Any]]) -> Crowding:
    people = pairs = kept = 0
    for record in records:
        counted = [box['fbox'] for box in record['gtboxes'] if not box['extra']['ignore']]
        boxes = np.reshape(counted[::-1], (-1, 4))
        starts, ends, areas = boxes[:, :2], boxes[:, :2] + boxes[:, 2:], boxes[:, 2:].prod(axis=1)
        sides = np.minimum(ends[:, None], ends) - np.maximum(starts[:, None], starts)
        shared = sides.clip(0).prod(axis=2)
        close = np.triu(shared > 0.5 * (areas[:, None] + areas - shared), 1)
        alive = np.ones(len(boxes), bool)
        for index, suppressed in enumerate(close):
            if alive[index]:
                alive &= ~suppressed
        people += len(boxes)
        pairs += int(close.sum())
        kept += int(alive.sum())
    return Crowding(people / len(records), pairs / len(records), 1 - kept / people)


def main() -> None:
    print('| Settings | Images | People | Pairs | Lost to NMS | CPU ms an image |')
    print('|---|---|---|---|---|---|')
    for name, settings in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            start = time.process_time()
            annotation = generate(folder, settings)
            each_ms = 1000 * (time.process_time() - start) / settings.images
            records = [json.loads(line) for line in annotation.read_text().splitlines()]
        people, pairs, lost = measure(records)
        figures = f'{people:.1f} | {pairs:.2f} | {lost:.1%} | {each_ms:.0f}'
        print(f'| {name} | {settings.images} | {figures} |')


if __name__ == '__main__':
    main()
