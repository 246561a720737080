"""The ``pickle_module`` that checkpoints are read with: it builds data, and calls nothing else.

``torch.load(weights_only=True)`` refuses MMEngine's checkpoints, and allowing what they name
(``getattr``, for one) would let a file run code. Here such names get harmless stand-ins.
"""

import codecs
import collections
import pickle
from typing import IO, Any

import numpy as np
import torch


class Discarded:
    """Stands in for the logger's history, which no one needs back."""

    def __init__(self, *args: Any) -> None:
        pass

    def __setstate__(self, state: Any) -> None:
        pass


class _DType:
    """A numeric or text dtype. A real one could be told to treat bytes as object pointers."""

    def __init__(self, code: str, *flags: bool) -> None:
        self.dtype = np.dtype(str(code))

    def __setstate__(self, state: tuple) -> None:
        self.dtype = self.dtype.newbyteorder(state[1])

    def checked(self) -> np.dtype:
        if self.dtype.kind not in 'biufcSU':
            raise pickle.UnpicklingError(f'it holds an array of type {self.dtype}')
        return self.dtype


class _Array(np.ndarray):
    def __setstate__(self, state: Any) -> None:
        version, shape, dtype, fortran, data = state
        super().__setstate__((version, shape, _DType.checked(dtype), fortran, data))

    def __reduce_ex__(self, protocol: Any) -> Any:
        return np.asarray(self).__reduce_ex__(protocol)


def _empty_array(*args: Any) -> _Array:
    return _Array(0)


def _scalar(dtype: _DType, data: bytes) -> Any:
    return np.frombuffer(data, _DType.checked(dtype)).item()


ALLOWED: dict[str, Any] = {
    '_codecs.encode': lambda text, _: codecs.encode(text, 'latin1'),
    'builtins.bytes': lambda: b'',
    'builtins.getattr': Discarded,
    'builtins.set': set,
    'collections.Counter': collections.Counter,
    'collections.OrderedDict': collections.OrderedDict,
    'mmengine.config.config.ConfigDict': dict,
    'mmengine.logging.history_buffer.HistoryBuffer': Discarded,
    'mmengine.logging.history_buffer.HistoryBuffer.current': Discarded,
    'mmengine.logging.history_buffer.HistoryBuffer.max': Discarded,
    'mmengine.logging.history_buffer.HistoryBuffer.mean': Discarded,
    'mmengine.logging.history_buffer.HistoryBuffer.min': Discarded,
    'numpy.core.multiarray._reconstruct': _empty_array,
    'numpy.core.multiarray.scalar': _scalar,
    'numpy.dtype': _DType,
    'numpy.ndarray': Discarded,
    'torch.Size': torch.Size,
    'torch.device': torch.device,
    'torch._utils._rebuild_parameter': torch._utils._rebuild_parameter,
    'torch._utils._rebuild_tensor': torch._utils._rebuild_tensor,
    'torch._utils._rebuild_tensor_v2': torch._utils._rebuild_tensor_v2,
    **{str(dtype): dtype for dtype in vars(torch).values() if isinstance(dtype, torch.dtype)},
}


class Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        module = module.replace('__builtin__', 'builtins').replace('numpy._core', 'numpy.core')
        try:
            return ALLOWED[f'{module}.{name}']
        except KeyError:
            raise pickle.UnpicklingError(f'it names {module}.{name}, which is code') from None


def load(file: IO[bytes], **options: Any) -> Any:
    return Unpickler(file, **options).load()
