"""A GRU that a CPU runs fast on many short sequences."""

import torch
from torch import Tensor, nn

from mmped.ops.linear import linear

# Below this many numbers in a state, PyTorch's loop in C++ beats ours.
LARGE_STATE = 4096


class GRU(nn.GRU):
    """``nn.GRU`` over (steps, sequences, D), which returns its top layer's states.

    On a CPU, PyTorch's multiplies by a state that is zero, projects an input that never changes at
    every step, and has no kernel for bfloat16.
    """

    def forward(  # type: ignore[override]
        self, x: Tensor, state: Tensor | None = None, repeats: int = 1
    ) -> Tensor:
        """``state`` is (sequences, D), for one layer. ``repeats`` feeds one step so often."""
        on_cpu = x.device.type == 'cpu' and not torch.jit.is_tracing()
        if on_cpu and x[0].numel() >= LARGE_STATE:
            for weights in self.all_weights:
                x = _layer(x, state, repeats, *weights)
            return x
        with torch.autocast('cpu', enabled=False):
            start = None if state is None else state[None].float()
            return super().forward(x.float().repeat(repeats, 1, 1), start)[0]


def _tanh(x: Tensor) -> Tensor:
    """PyTorch's comes from MKL, and takes ten times as long as its sigmoid on AMD processors."""
    return x.mul_(2).sigmoid_().mul(2).sub_(1) if x.dtype == torch.float32 else x.tanh_()


def _layer(
    x: Tensor, state: Tensor | None, repeats: int, w_in: Tensor, w_state: Tensor, *biases: Tensor
) -> Tensor:
    split = [2 * x.shape[-1], x.shape[-1]]
    inputs = [linear(step, w_in, biases[0]).split(split, -1) for step in x] * repeats
    states = []
    for gates, candidate in inputs:
        recurrent = biases[1] if state is None else linear(state, w_state, biases[1])
        own_gates, own_candidate = recurrent.to(gates.dtype).split(split, -1)
        reset, update = (gates + own_gates).sigmoid_().chunk(2, -1)
        new = _tanh(torch.addcmul(candidate, reset, own_candidate))
        state = new - new * update if state is None else new.lerp(state.to(new.dtype), update)
        states.append(state)
    return torch.stack(states)
