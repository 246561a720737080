"""Small scenes, made by hand."""

from dataclasses import replace

import numpy as np

from mmped.trajectory import Scene


def line(start, velocity, steps, step_s=0.5):
    return np.add(start, step_s * np.outer(np.arange(steps), velocity))


def scene_of(*tracks, seen=7, step_s=0.5, **options):
    """The tracks' first steps are the past, and the rest the future."""
    tracks = np.array(tracks, float)
    scene = Scene.from_arrays(tracks[:, :seen], step_s, **{'kinds': 'vehicle', **options})
    return replace(scene, future=tracks[:, seen:])


def awkward_scenes(step_s, seen, ahead):
    """What the authors' code drops or fails on. Agent 0 is the target."""
    steps = seen + ahead
    driving, other = line((0, 0), (3, 1), steps, step_s), line((5, 5), (0, 1), steps, step_s)
    late, gap = driving.copy(), driving.copy()
    late[: seen - 1] = gap[1 : seen - 1] = np.nan
    road = [[(-20, -7), (40, 13)], [(5, -20), (5, 30)]]
    tracks = {
        'no lanes': ([driving, other], None),
        'no lanes nearby': ([driving, other], [[(900, 900), (900, 950)]]),
        'one short lane': ([driving], [[(0, 0), (2, 1)]]),
        'no neighbours': ([driving], road),
        'standing': ([np.ones((steps, 2)), other], road),
        'seen once': ([late, other], road),
        'a gap': ([gap, late + 3], road),
    }
    scenes = {
        name: scene_of(*agents, seen=seen, step_s=step_s, lanes=lanes)
        for name, (agents, lanes) in tracks.items()
    }
    scenes['two steps'] = scene_of(driving[seen - 2 :], seen=2, step_s=step_s, lanes=road)
    return scenes
