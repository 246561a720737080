"""Makes the README's picture: the default models' tracks and forecasts in generated footage.

Usage: python tools/draw_tracks.py docs/tracks.jpg
"""

import argparse
from dataclasses import replace
from random import Random

import numpy as np
from PIL import Image

from mmped.annotations.crowd.rendering import render
from mmped.annotations.crowd.scene import Scene, random_scene
from mmped.apis import Tracker

SIZE = (960, 440)
FPS = 7.5
FRAMES = 21
# Where each person stands at the end, in metres, and where they are heading, in radians.
WALKERS = {
    -6 + 13j: 0.1,
    -3.5 + 19j: -1.2,
    6 + 15j: 3.0,
    2.5 + 21j: 2.9,
    8 + 22j: -2.0,
    1 + 12j: 0.9,
}
CORNERS = (-2 + 8j, 2 + 8j, 2 + 12j, -2 + 12j)


def square(seed: int) -> Scene:
    """A generated street with a few walkers and nothing in front of them, from a lamp post."""
    scene = random_scene(Random(seed), SIZE, crowding=1)
    walking = (person for person in scene.people if 0.3 < person.pose.stride < 0.5)
    people = [
        replace(person, spot=spot, pose=replace(person.pose, heading=heading))
        for person, (spot, heading) in zip(walking, WALKERS.items(), strict=False)
    ]
    props = [prop for prop in scene.props if prop.spot.imag > 28 and not prop.ignored]
    camera = replace(scene.camera, focal_px=900, horizon_px=40, height_m=5)
    return replace(scene, camera=camera, people=people, props=props)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('target')
    parser.add_argument('--seed', type=int, default=2)
    args = parser.parse_args()
    scene, grain = square(args.seed), np.random.default_rng(args.seed)
    frames = (render(scene, t / FPS, grain).picture for t in range(1 - FRAMES, 1))
    pairs = np.array([(scene.camera.pixel(spot), spot) for spot in CORNERS]).view(float)
    *_, last = Tracker(ground=pairs)(frames, FPS)
    Image.fromarray(last.draw()).save(args.target, quality=80)


if __name__ == '__main__':
    main()
