"""A dataset's scenes, read once and kept in the user's cache folder.

A shard is a safetensors file of MessagePack records: its scenes, and the maps that they use. Each
is written whole or not at all, so an interrupted build goes on where it stopped.
"""

import hashlib
import os
import shutil
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from filelock import FileLock
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save
from tqdm import tqdm

from mmped.files import cache_folder, replacing
from mmped.trajectory.readers import Source
from mmped.trajectory.road import RoadMap
from mmped.trajectory.scene import Scene

# Raise it when a reader's result, or the layout of a shard, changes.
VERSION = 1

_worker_source: Source


def _encode(record: Any) -> np.ndarray:
    def array(value: np.ndarray) -> tuple[str, tuple[int, ...], bytes]:
        return value.dtype.str, value.shape, value.tobytes()

    return np.frombuffer(msgspec.msgpack.encode(record, enc_hook=array), np.uint8)


def _decode_array(_: type, value: Any) -> np.ndarray | None:
    return value and np.frombuffer(value[2], value[0]).reshape(value[1])


_SCENE = msgspec.msgpack.Decoder(tuple[Scene, str | None], dec_hook=_decode_array)
_ROAD = msgspec.msgpack.Decoder(RoadMap, dec_hook=_decode_array)


def _adopt(source: Source) -> None:
    global _worker_source
    _worker_source = source


def _write_shard(path: Path, parts: Sequence[Any]) -> None:
    scenes = [scene for part in parts for scene in _worker_source.read(part)]
    roads = {scene.road.name: scene.road for scene in scenes if scene.road}
    records = {f'road/{name}': _encode(road) for name, road in roads.items()}
    for number, scene in enumerate(scenes):
        records[str(number)] = _encode((replace(scene, road=None), scene.road and scene.road.name))
    targets = [(number, target) for number, scene in enumerate(scenes) for target in scene.targets]
    records['targets'] = np.array(targets, np.int64).reshape(-1, 2)
    with replacing(path) as partial:
        partial.write_bytes(save(records))


def _open(path: Path) -> Any:
    try:
        return safe_open(path, 'numpy')
    except (OSError, SafetensorError):
        return None


def _build(source: Source, folder: Path) -> list[Any]:
    """The open shards, after writing those that are missing or damaged."""
    for listed in folder.glob('*-shards'):
        shards = [_open(folder / str(number)) for number in range(int(listed.name.split('-')[0]))]
        if all(shards):
            return shards
    parts, size = source.parts(), source.parts_per_shard
    jobs = {folder / str(i // size): parts[i : i + size] for i in range(0, len(parts), size)}
    missing = {path: job for path, job in jobs.items() if not _open(path)}
    workers = max(min(len(missing), os.cpu_count() or 1, 16), 1)
    with ProcessPoolExecutor(workers, initializer=_adopt, initargs=(source,)) as pool:
        written = pool.map(_write_shard, missing, missing.values())
        list(tqdm(written, f'Reading {type(source).__name__}', len(missing), unit='shard'))
    folder.mkdir(exist_ok=True)
    (folder / f'{len(jobs)}-shards').touch()
    return [safe_open(path, 'numpy') for path in jobs]


def _digest(value: Any) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


class SceneCache(Sequence[tuple[Scene, int]]):
    """Each target of a source, with its scene."""

    def __init__(self, source: Source) -> None:
        self._source = source
        files = [(os.path.abspath(path), path.stat()) for path in source.files()]  # noqa: PTH100
        state = VERSION, [(name, stat.st_size, stat.st_mtime_ns) for name, stat in files]
        # A relative root means other files in another working folder.
        home = cache_folder('scenes') / _digest((source, files and os.path.dirname(files[-1][0])))  # noqa: PTH120
        folder = home / _digest(state)
        # Every process of a distributed run comes here.
        with FileLock(f'{home}.lock'):
            home.mkdir(exist_ok=True)
            self._shards = _build(source, folder)
            for stale in set(home.iterdir()) - {folder}:
                shutil.rmtree(stale, ignore_errors=True)
        targets = [shard.get_tensor('targets') for shard in self._shards]
        self._targets = np.concatenate([np.zeros((0, 2), int), *targets])
        self._shard_of = np.repeat(np.arange(len(targets)), list(map(len, targets)))
        self._holders: dict[str, Any] = {}
        self._road = lru_cache(maxsize=16)(self._read_road)

    def __reduce__(self) -> tuple[Any, ...]:
        return SceneCache, (self._source,)  # for loaders whose workers are spawned

    def __len__(self) -> int:
        return len(self._targets)

    def __getitem__(self, index: Any) -> Any:
        shard = self._shards[self._shard_of[index]]
        number, target = self._targets[index].tolist()
        scene, road = _SCENE.decode(shard.get_tensor(str(number)))
        if road is not None:
            self._holders[road] = shard
            scene = replace(scene, road=self._road(road))
        return scene, target

    def _read_road(self, name: str) -> RoadMap:
        return _ROAD.decode(self._holders[name].get_tensor(f'road/{name}'))
