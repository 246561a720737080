"""Paint a scene at one moment, and record which thing each pixel shows.

Polygons are filled on a grid finer than the image, which smooths their edges. Masks stay on that
grid, in *samples*.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from mmped.annotations.crowd.drawing import CIRCLE, Drawing
from mmped.annotations.crowd.figure import Figure, draw_figure
from mmped.annotations.crowd.scene import Camera, Scene

SAMPLES_PER_PX = 2
NEAREST_M = 1.5  # whatever is nearer has passed the camera
SHADOW = (10, 12, 30, 60)


@dataclass(frozen=True)
class Sprite:
    """A painted drawing, whole even where it leaves the image."""

    tile: Image.Image  # RGBA
    left: int
    top: int


@dataclass(frozen=True)
class Layer:
    """A person or a prop at one moment."""

    spot: complex
    drawing: Drawing
    ignored: bool = False
    figure: Figure | None = None
    track_id: int = -1


@dataclass(frozen=True)
class Frame:
    camera: Camera
    picture: Image.Image
    layers: list[Layer]  # from far to near
    sprites: list[Sprite]  # one for each layer
    owners: NDArray[np.int32]  # for each sample, the layer that it shows; -1 for ground and sky


def project(camera: Camera, spot: complex, unit_m: float, points: list[complex]) -> NDArray:
    """(N, 2) the column and row, in pixels, of points of a drawing that stands on the spot."""
    scale = camera.focal_px * unit_m / spot.imag
    pixels = camera.pixel(spot) + scale * np.array(points, complex).conj()
    return pixels.view(np.float64).reshape(-1, 2)


def paint(camera: Camera, spot: complex, drawing: Drawing) -> Sprite:
    points = [point for _, polygon in drawing.polygons for point in polygon]
    samples = np.floor(SAMPLES_PER_PX * project(camera, spot, drawing.unit_m, points))
    corner = samples.min(axis=0)
    samples -= corner
    width, height = samples.max(axis=0) + 1
    tile = Image.new('RGBA', (int(width), int(height)))
    pen = ImageDraw.Draw(tile)
    coordinates, start = samples.ravel().tolist(), 0
    for colour, polygon in drawing.polygons:
        end = start + 2 * len(polygon)
        pen.polygon(coordinates[start:end], colour)
        start = end
    return Sprite(tile, int(corner[0]), int(corner[1]))


def render(scene: Scene, time_s: float, grain: np.random.Generator) -> Frame:
    layers = [Layer(prop.spot, prop.drawing, prop.ignored) for prop in scene.props]
    for track_id, person in enumerate(scene.people):
        spot = person.spot_at(time_s)
        if spot.imag > NEAREST_M:
            figure = draw_figure(person.looks, person.pose, time_s, scene.sun)
            layers.append(Layer(spot, figure.body, figure=figure, track_id=track_id))
    layers.sort(key=lambda layer: -layer.spot.imag)
    sprites = [paint(scene.camera, layer.spot, layer.drawing) for layer in layers]

    canvas = _ground(scene, layers, sprites)
    owners = Image.new('I', canvas.size, -1)
    for index, sprite in enumerate(sprites):
        mask = sprite.tile.getchannel('A').convert('1', dither=Image.Dither.NONE)
        canvas.paste(sprite.tile, (sprite.left, sprite.top), mask)
        owners.paste(index, (sprite.left, sprite.top), mask)
    picture = _photograph(canvas.reduce(SAMPLES_PER_PX), scene.light_seed, grain)
    return Frame(scene.camera, picture, layers, sprites, np.asarray(owners))


def _ground(scene: Scene, layers: list[Layer], sprites: list[Sprite]) -> Image.Image:
    """Sky, paving and shadows."""
    camera = scene.camera
    width, height = (SAMPLES_PER_PX * side for side in camera.size)
    canvas = Image.new('RGB', (width, height), scene.ground)
    canvas.paste(scene.sky, (0, 0, width, round(SAMPLES_PER_PX * camera.horizon_px)))
    pen = ImageDraw.Draw(canvas, 'RGBA')

    def outline(spots: list[complex]) -> list[tuple[float, float]]:
        samples = [SAMPLES_PER_PX * camera.pixel(spot) for spot in spots]
        return [(sample.real, sample.imag) for sample in samples]

    for colour, spots in scene.paving:
        if min(spot.imag for spot in spots) > NEAREST_M:
            pen.polygon(outline(spots), colour)
    for layer, sprite in zip(layers, sprites, strict=True):
        half_m = sprite.tile.width / SAMPLES_PER_PX / camera.focal_px * layer.spot.imag / 2
        centre = layer.spot - 0.15 * scene.sun
        spots = [centre + complex((half_m + 0.1) * p.real, 0.25 * p.imag) for p in CIRCLE]
        pen.polygon(outline(spots), SHADOW)
    return canvas


def _photograph(picture: Image.Image, light_seed: int, grain: np.random.Generator) -> Image.Image:
    """Add uneven, tinted light, which lasts through a clip, and sensor noise, which does not."""
    rng = np.random.default_rng(light_seed)
    patches = Image.fromarray(rng.uniform(0.82, 1.14, (5, 6)).astype(np.float32))
    light = np.asarray(patches.resize(picture.size, Image.Resampling.BILINEAR))
    noise = (grain.random(light.shape, np.float32) - 0.5) * float(rng.uniform(4, 16))
    bands = []
    for band, tint in zip(picture.split(), rng.uniform(0.95, 1.05, 3).tolist(), strict=True):
        exposed = np.asarray(band) * light * tint + noise
        bands.append(Image.fromarray(exposed.clip(0, 255).astype(np.uint8)))
    return Image.merge('RGB', bands)
