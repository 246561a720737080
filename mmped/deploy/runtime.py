"""An exported model on ONNX Runtime. Nothing here needs PyTorch."""

import json
import os
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from mmped.errors import InputError, optional_import

METADATA_KEY = 'mmped'


def is_onnx(model: object) -> bool:
    return isinstance(model, str | Path) and Path(model).suffix.lower() == '.onnx'


class Session:
    """A file that ``mmped export`` wrote: named arrays in, named arrays out.

    Args:
        kind: what the file must be, ``'detector'`` or ``'forecaster'``.
        device: ``'cpu'``, or ``'cuda'`` with a number or without. By default, CUDA if there is any.
    """

    def __init__(self, path: str | Path, kind: str | None = None, device: str | None = None):
        onnxruntime = optional_import('onnxruntime')
        if not Path(path).is_file():
            raise InputError(f'{path}: no such file')
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4  # failures arrive as exceptions
        threads = os.environ.get('OMP_NUM_THREADS', '')  # which PyTorch heeds too
        options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
        providers = _providers(device, onnxruntime.get_available_providers())
        try:
            self._session = onnxruntime.InferenceSession(str(path), options, providers)
        except Exception as error:  # its errors have no common base
            raise InputError(f'{path}: cannot load it: {" ".join(str(error).split())}') from None
        self.on_cpu = self._session.get_providers()[0] == 'CPUExecutionProvider'
        self._inputs = [given.name for given in self._session.get_inputs()]
        self._outputs = [output.name for output in self._session.get_outputs()]
        text = self._session.get_modelmeta().custom_metadata_map.get(METADATA_KEY, '{}')
        self.metadata: dict[str, Any] = json.loads(text)
        if kind and self.metadata.get('kind') != kind:
            raise InputError(f'{path}: not a {kind} written by `mmped export`')

    def __call__(self, **inputs: NDArray) -> dict[str, NDArray]:
        used = {name: inputs[name] for name in self._inputs}  # tracing drops the others
        return dict(zip(self._outputs, self._session.run(None, used), strict=True))


def _providers(device: str | None, available: list[str]) -> list[Any]:
    kind, _, index = (device or '').partition(':')
    if kind in ('', 'cuda') and 'CUDAExecutionProvider' in available:
        return [('CUDAExecutionProvider', dict(device_id=index or 0)), 'CPUExecutionProvider']
    if kind not in ('', 'cpu'):
        raise InputError(f'device {device}: ONNX Runtime has cpu, and with onnxruntime-gpu cuda')
    return ['CPUExecutionProvider']
