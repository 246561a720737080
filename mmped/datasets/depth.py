"""Depth maps and cameras, for the W3Net-style model."""

import math
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

import cv2
import msgspec
import numpy as np
import torch
from mmdet.registry import TRANSFORMS
from msgspec import Meta, Struct
from numpy.typing import NDArray

from mmped.datasets.loading import PackPedInputs
from mmped.errors import InputError
from mmped.ops.crowding import covered
from mmped.parsing import read_json, read_json_lines

Positive = Annotated[float, Meta(gt=0)]


class Camera(Struct, frozen=True, forbid_unknown_fields=True):
    """A level pinhole camera, in the pixels of the image as it is stored."""

    focal_px: Positive
    horizon_px: float
    height_m: Positive
    centre_px: float | None = None  # the principal point's column; by default, the middle


class Shot(Struct):
    ID: str
    camera: Camera


@TRANSFORMS.register_module()
class PackDepthInputs(PackPedInputs):
    """``PackPedInputs``, with the sample's ``depth_m`` and ``camera`` moved as its image was.

    The depth map of ``Images/NAME.jpg`` is ``Depth/NAME.png``: 16-bit millimetres along the
    camera's axis, and 0 where unknown.

    Args:
        camera: the fields of :class:`Camera`, or the name of a file beside ``Depth/`` that has a
            JSON line with ``ID`` and ``camera`` for each image, as a generated crowd's labels do.
    """

    def __init__(self, camera: dict[str, float] | str = 'annotation.odgt', **options: Any) -> None:
        super().__init__(**options)
        try:
            self.camera = camera if isinstance(camera, str) else msgspec.convert(camera, Camera)
        except msgspec.ValidationError as error:
            raise InputError(f'PackDepthInputs: camera: {error}') from None

    def read(self, image: Path, shape: tuple[int, int]) -> tuple[NDArray, Camera]:
        """That image's depth in metres, and its camera."""
        root = image.parent.parent
        depth_m = _read_16_bits(root / 'Depth' / f'{image.stem}.png', shape) / 1000
        if isinstance(self.camera, Camera):
            return depth_m, self.camera
        cameras = _cameras_in(root / self.camera)
        if image.stem not in cameras:
            raise InputError(f'{root / self.camera}: has no camera for {image.stem}')
        return depth_m, cameras[image.stem]

    def transform(self, results: dict[str, Any]) -> dict[str, Any]:
        if not results.get('img_path'):
            raise InputError("a depth map is found by its image's path, and this image has none")
        depth_m, camera = self.read(Path(results['img_path']), results['ori_shape'][:2])
        moved = _movement(results)

        # A warp indexes pixels by their centres.
        warp = moved + np.outer(moved[:, :2].sum(1) - 1, (0, 0, 0.5))
        size = results['img'].shape[1::-1]
        centre_px = depth_m.shape[1] / 2 if camera.centre_px is None else camera.centre_px
        principal_point = moved @ (centre_px, camera.horizon_px, 1)
        packed = super().transform(results)
        sample = packed['data_samples']
        sample.depth_m = torch.from_numpy(
            cv2.warpAffine(depth_m, warp, size, flags=cv2.INTER_NEAREST)
        )
        sample.camera = torch.tensor(
            [camera.focal_px * moved[1, 1], *principal_point, camera.height_m], dtype=torch.float32
        )
        return packed


class Intrinsic(Struct):
    fx: Positive
    fy: Positive
    u0: float
    v0: float


class Extrinsic(Struct):
    baseline: Positive
    pitch: float
    z: Positive


class Calibration(Struct):
    intrinsic: Intrinsic
    extrinsic: Extrinsic


@TRANSFORMS.register_module()
class PackCityscapesDepthInputs(PackDepthInputs):
    """The same from Cityscapes' ``disparity/`` and ``camera/``, beside ``leftImg8bit/``."""

    def read(self, image: Path, shape: tuple[int, int]) -> tuple[NDArray, Camera]:
        def beside(kind: str, suffix: str) -> Path:
            return Path(str(image.with_suffix(suffix)).replace('leftImg8bit', kind))

        calibration = read_json(beside('camera', '.json'), Calibration)
        lens, mount = calibration.intrinsic, calibration.extrinsic
        disparity_px = (_read_16_bits(beside('disparity', '.png'), shape) - 1) / 256
        depth_m = lens.fx * mount.baseline / np.where(disparity_px > 0, disparity_px, np.inf)
        # Its pitch of a few degrees is taken as a shift of the horizon.
        horizon_px = lens.v0 - lens.fy * math.tan(mount.pitch)
        return depth_m, Camera(lens.fy, horizon_px, mount.z, lens.u0)


def _movement(results: dict[str, Any]) -> NDArray:
    """The (2, 3) matrix by which the pipeline moved the image, as its transforms recorded it."""
    moved = np.asarray(results.get('homography_matrix', np.eye(3)), float)[:2]
    level = not (moved[0, 1] or moved[1, 0] or moved[1, 1] < 0)
    if not (level and _explains_boxes(moved, results)):
        raise InputError(
            'a depth map can follow Resize, RandomCrop, RandomCropOrPaste and a horizontal '
            'RandomFlip, but this pipeline moves the image in another way'
        )
    return moved


def _explains_boxes(moved: NDArray, results: dict[str, Any]) -> bool:
    """Some transforms, such as ``Expand``, record nothing. The boxes give them away."""
    if not results.get('instances') or 'gt_bboxes' not in results:
        return True
    stored = np.array([instance['bbox'] for instance in results['instances']])
    corners = np.sort(stored.reshape(-1, 2, 2) * moved.diagonal() + moved[:, 2], 1)
    # A test pipeline loads its boxes after moving the image.
    sources = torch.from_numpy(np.vstack([stored, corners.reshape(-1, 4)])).float()
    boxes = results['gt_bboxes']
    return bool(covered(boxes.full[boxes.areas > 1], sources, 0.9).all())


def _read_16_bits(path: Path, shape: tuple[int, int]) -> NDArray[np.float32]:
    if not path.is_file():
        raise InputError(f'{path}: no such depth map')
    values = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
    if values is None or values.dtype != np.uint16 or values.shape != tuple(shape):
        size = f'{shape[1]}×{shape[0]}'
        raise InputError(f"{path}: must be a 16-bit, one-channel PNG of its image's size, {size}")
    return values.astype(np.float32)


@lru_cache(maxsize=8)
def _cameras_in(path: Path) -> dict[str, Camera]:
    return {shot.ID: shot.camera for shots in read_json_lines(path, Shot) for shot in shots}
