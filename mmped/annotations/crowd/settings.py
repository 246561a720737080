"""What a user may ask of the generator, and the limits."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from mmped.errors import InputError

# Part of cache keys: raise it with every change to the pictures or the labels.
VERSION = 2

MAX_ASPECT = 3


@dataclass(frozen=True)
class CrowdSettings:
    """Everything that decides the generated files."""

    images: int = 100
    seed: int = 0
    size: tuple[int, int] = (320, 256)  # width and height; people grow with the image
    crowding: float = 1.0  # 1 is CrowdHuman's: 23 people and 2.4 pairs over IoU 0.5 an image
    clip_length: int = 1  # so many consecutive images are the frames of one scene
    depth: bool = False  # also write a depth map for each image

    def __post_init__(self) -> None:
        _check('images', self.images, Integral, 1, 100_000)
        _check('seed', self.seed, Integral, 0, 2**32 - 1)
        _check('crowding', self.crowding, Real, 0.05, 4)
        _check('clip_length', self.clip_length, Integral, 1, 60)
        if not isinstance(self.depth, bool):
            raise _refusal('depth', 'True or False', self.depth)
        if not isinstance(self.size, tuple | list) or len(self.size) != 2:
            raise _refusal('size', '(width, height)', self.size)
        width, height = self.size
        _check('width', width, Integral, 64, 2048)
        _check('height', height, Integral, 64, 2048)
        if max(self.size) > MAX_ASPECT * min(self.size):
            raise _refusal('size', f'no more oblong than {MAX_ASPECT} to 1', self.size)
        # Configs give lists, which would neither hash nor compare equal to a tuple.
        object.__setattr__(self, 'size', (int(width), int(height)))


def _check(name: str, value: Any, kind: type, low: float, high: float) -> None:
    is_number = isinstance(value, kind) and not isinstance(value, bool)
    if not (is_number and low <= value <= high):
        noun = 'a whole number' if kind is Integral else 'a number'
        raise _refusal(name, f'{noun} from {low} to {high}', value)


def _refusal(name: str, wanted: str, value: object) -> InputError:
    return InputError(f'generated crowd: {name} must be {wanted}, not {value!r}')
