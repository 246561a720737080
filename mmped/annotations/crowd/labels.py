"""Read boxes, key points and depth off a rendered frame's masks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mmped.annotations.crowd.figure import Figure
from mmped.annotations.crowd.rendering import SAMPLES_PER_PX, Frame, Sprite, paint, project
from mmped.annotations.record import Bools

# A person is counted if so much of their mask is in view. Without a head it takes more.
MIN_VISIBLE, MIN_VISIBLE_HEADLESS = 0.2, 0.4
MIN_VISIBLE_HEAD = 0.35
OCCLUDED_BELOW = 0.9
UNLABELLED, HIDDEN, VISIBLE = 0, 1, 2  # COCO's key-point flags


def ground_truth(frame: Frame) -> list[dict[str, Any]]:
    """CrowdHuman's ``gtboxes``: the people and ignore regions of which anything can be seen."""
    boxes: list[dict[str, Any]] = []
    for index, (layer, sprite) in enumerate(zip(frame.layers, frame.sprites, strict=True)):
        if not (layer.figure or layer.ignored):
            continue
        mask, seen = _masks(frame, index, sprite)
        if not seen.any():
            continue
        if layer.figure:
            box = _person(frame, index, layer.figure, mask, seen)
        else:
            region = _box(seen, sprite)
            box = {'tag': 'mask', 'fbox': region, 'vbox': region, 'hbox': region}
            box |= {'extra': {'ignore': 1}, 'head_attr': {}}
        box['extra']['box_id'] = len(boxes)
        boxes.append(box)
    return boxes


def depth_mm(frame: Frame) -> NDArray[np.uint16]:
    """Each pixel's distance along the camera's axis; 0 for the sky and beyond 16 bits."""
    camera = frame.camera
    owners = frame.owners[::SAMPLES_PER_PX, ::SAMPLES_PER_PX]
    below_horizon_px = np.arange(len(owners))[:, None] + 0.5 - camera.horizon_px
    ground_m = camera.focal_px * camera.height_m / np.maximum(below_horizon_px, 1e-6)
    layers_m = np.array([layer.spot.imag for layer in frame.layers])
    depth = np.rint(1000 * np.where(owners < 0, ground_m, layers_m[owners]))
    return np.where(depth < 2**16, depth, 0).astype(np.uint16)


def _person(frame: Frame, index: int, figure: Figure, mask: Bools, seen: Bools) -> dict[str, Any]:
    layer, sprite = frame.layers[index], frame.sprites[index]
    head = paint(frame.camera, layer.spot, figure.head)
    head_mask, head_seen = _masks(frame, index, head)
    share = np.count_nonzero(seen) / np.count_nonzero(mask)
    head_share = np.count_nonzero(head_seen) / np.count_nonzero(head_mask)
    headless = head_share < MIN_VISIBLE_HEAD
    return {
        'tag': 'person',
        'fbox': _box(mask, sprite),
        'vbox': _box(seen, sprite),
        'hbox': _box(head_mask, head),
        'extra': {
            'ignore': int(share < (MIN_VISIBLE_HEADLESS if headless else MIN_VISIBLE)),
            'occ': int(share < OCCLUDED_BELOW),
            'visible_share': round(share, 3),
            'track_id': layer.track_id,
            'position_m': [round(layer.spot.real, 3), round(layer.spot.imag, 3)],
            'keypoints': _keypoints(frame, index, figure),
        },
        'head_attr': {
            'ignore': int(headless),
            'occ': int(head_share < OCCLUDED_BELOW),
            'unsure': 0,
        },
    }


def _masks(frame: Frame, index: int, sprite: Sprite) -> tuple[Bools, Bools]:
    """Over the sprite's tile: the samples that it covers, and those of them that are in view."""
    mask = np.asarray(sprite.tile.getchannel('A')) > 0
    top, left = max(sprite.top, 0), max(sprite.left, 0)
    bottom = max(sprite.top + sprite.tile.height, 0)
    right = max(sprite.left + sprite.tile.width, 0)
    owned = frame.owners[top:bottom, left:right] == index
    seen = np.zeros_like(mask)
    seen[top - sprite.top :, left - sprite.left :][: owned.shape[0], : owned.shape[1]] = owned
    return mask, seen & mask


def _box(mask: Bools, sprite: Sprite) -> list[float]:
    """The tightest (x, y, w, h) around a mask over the sprite's tile, in pixels."""
    columns = np.flatnonzero(mask.any(axis=0)) + sprite.left
    rows = np.flatnonzero(mask.any(axis=1)) + sprite.top
    samples = [columns[0], rows[0], columns[-1] + 1 - columns[0], rows[-1] + 1 - rows[0]]
    return [int(value) / SAMPLES_PER_PX for value in samples]


def _keypoints(frame: Frame, index: int, figure: Figure) -> list[float]:
    """COCO's flat list of x, y and a flag; points outside the image are unlabelled."""
    width, height = frame.camera.size
    pixels = project(frame.camera, frame.layers[index].spot, figure.body.unit_m, figure.keypoints)
    values: list[float] = []
    for (x, y), turned_away in zip(pixels.round(1).tolist(), figure.turned_away, strict=True):
        if 0 <= x < width and 0 <= y < height:
            owner = frame.owners[int(y * SAMPLES_PER_PX), int(x * SAMPLES_PER_PX)]
            values += [x, y, HIDDEN if turned_away or owner != index else VISIBLE]
        else:
            values += [0, 0, UNLABELLED]
    return values
