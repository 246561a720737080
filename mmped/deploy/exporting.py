"""Writes a module as ONNX, once ONNX Runtime has been seen to agree with PyTorch."""

import io
import json
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from mmped.deploy.runtime import METADATA_KEY, Session
from mmped.errors import InputError, optional_import
from mmped.files import replacing

OPSET = 17
TOLERANCE = 1e-3  # of an output's largest magnitude, or of 1 if that is more

Tensors = Mapping[str, Tensor]
# Returns the largest difference from PyTorch, or raises Disagreement.
Check = Callable[[Session], float]


class Disagreement(ValueError):
    pass


def write_onnx(
    module: nn.Module,
    target: str | Path,
    *,
    example: Tensors,
    outputs: Sequence[str],
    axes: Mapping[str, Mapping[int, str]],
    metadata: Mapping[str, Any],
    check: Check,
) -> float:
    """Trace ``module``, and write ``target`` if it passes. Returns the check's difference.

    Args:
        example: the arguments of its forward, in order, by the names that they are to have.
        outputs: the names of its results.
        axes: the names of the dynamic axes of those inputs and outputs.
        metadata: plain data that ``Session.metadata`` will hold.
        check: should use other sizes than the example's, which a trace may have kept.
    """
    onnx = optional_import('onnx')
    optional_import('onnxruntime')
    try:
        graph = onnx.load_from_string(_trace(module, example, outputs, axes))
    except RuntimeError as error:
        raise InputError(f'this model cannot be exported: {_first_line(error)}') from error
    onnx.helper.set_model_props(graph, {METADATA_KEY: json.dumps(metadata)})
    with replacing(target) as partial:
        partial.write_bytes(graph.SerializeToString())
        try:
            return check(Session(partial, device='cpu'))
        except Exception as error:  # ONNX Runtime's errors have no common base
            raise InputError(
                f'{target} was not written, as it fails its check: {_first_line(error)}'
            ) from error


def _first_line(error: Exception) -> str:
    return str(error).strip().partition('\n')[0]


class _UnflattenByReshape(TorchFunctionMode):
    """After ``unflatten``, the exporter would take every size for a constant."""

    def __torch_function__(
        self, function: Callable, types: Any, args: tuple = (), kwargs: dict | None = None
    ) -> Any:
        if function is not Tensor.unflatten:
            return function(*args, **kwargs or {})
        x, dim, sizes = args
        return x.reshape(*x.shape[:dim], *sizes, *x.shape[dim % x.ndim + 1 :])


@torch.no_grad()
def _trace(
    module: nn.Module,
    example: Tensors,
    outputs: Sequence[str],
    axes: Mapping[str, Mapping[int, str]],
) -> bytes:
    # The tracing exporter takes seconds and is in every PyTorch, but newer ones must be asked.
    tracing: dict[str, Any] = dict(dynamo=False) if torch.__version__ >= '2.5' else {}
    file: Any = io.BytesIO()
    with warnings.catch_warnings(), _UnflattenByReshape():
        warnings.simplefilter('ignore')  # of what the trace may get wrong, which the check settles
        torch.onnx.export(
            module.eval(),
            tuple(example.values()),
            file,
            input_names=list(example),
            output_names=list(outputs),
            dynamic_axes=axes,
            opset_version=OPSET,
            **tracing,
        )
    return file.getvalue()


def same_outputs(module: nn.Module, trials: Sequence[Tensors]) -> Check:
    """A check that every output equals the module's, on each of these sets of arguments."""

    @torch.no_grad()
    def check(session: Session) -> float:
        largest = 0.0
        for trial in trials:
            results = session(**{name: value.numpy() for name, value in trial.items()})
            for (name, ours), theirs in zip(results.items(), module(*trial.values()), strict=True):
                if ours.shape != theirs.shape:
                    raise Disagreement(f'{name} has shape {ours.shape}, not {tuple(theirs.shape)}')
                difference = float(np.abs(ours - theirs.numpy()).max(initial=0))
                if not difference <= TOLERANCE * np.abs(theirs.numpy()).max(initial=1):
                    raise Disagreement(f"{name} differs from PyTorch's by {difference:.3g}")
                largest = max(largest, difference)
        return largest

    return check
