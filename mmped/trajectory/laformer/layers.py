"""The layers that LAformer is made of."""

from collections.abc import Callable
from functools import partial

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from mmped.ops.linear import linear

# (query, key, value, heads) -> what each query gathers
Attend = Callable[[Tensor, Tensor, Tensor, int], Tensor]


def in_float32(like: Tensor) -> torch.autocast:
    """For what reads or writes metres: bfloat16 would place a point 60 m away to 25 cm."""
    return torch.autocast(like.device.type, enabled=False)


class Linear(nn.Linear):
    def forward(self, x: Tensor, *shared: Tensor) -> Tensor:
        """Of the inputs joined. They are broadcast after their products, not before."""
        if not shared:
            return linear(x, self.weight, self.bias)
        own, *weights = self.weight.split([int(part.shape[-1]) for part in (x, *shared)], 1)
        result = linear(x, own, self.bias)
        for part, weight in zip(shared, weights, strict=True):
            result = result + linear(part, weight)
        return result


class MLP(nn.Sequential):
    """Linear, norm and ReLU for each hidden width, then a bare linear layer if ``out`` is given."""

    def __init__(self, given: int, *hidden: int, out: int | None = None) -> None:
        super().__init__()
        for width in hidden:
            self.extend([Linear(given, width), nn.LayerNorm(width), nn.ReLU(inplace=True)])
            given = width
        if out:
            self.append(Linear(given, out))

    def forward(self, *parts: Tensor, but_last: bool = False) -> Tensor:
        first, *rest = self
        x = first(*parts)
        for layer in rest[:-1] if but_last else rest:
            x = layer(x)
        return x


class Attention(nn.Module):
    """Multi-head attention. With ``one_key`` it needs neither query nor key: its softmax is 1."""

    def __init__(self, width: int, heads: int, dropout: float, one_key: bool = False) -> None:
        super().__init__()
        self.heads, self.dropout = heads, dropout
        self.query = None if one_key else Linear(width, width)
        self.key = None if one_key else Linear(width, width, bias=False)  # softmax cancels a bias
        self.value, self.out = Linear(width, width), Linear(width, width)
        # As nn.MultiheadAttention starts.
        for layer in filter(None, (self.query, self.key, self.value)):
            nn.init.xavier_uniform_(layer.weight, gain=0.5**0.5)
        for layer in filter(None, (self.query, self.value, self.out)):
            nn.init.zeros_(layer.bias)

    def forward(self, x: Tensor, memory: Tensor, attend: Attend | None) -> Tensor:
        value = self.value(memory)
        if self.training and self.dropout:
            # Each query loses the keys that dropping its weights would take, but a scene's queries
            # lose the same ones. No matrix of weights need then be drawn or stored.
            by_head = value.unflatten(-1, (self.heads, -1))
            value = (by_head * F.dropout(torch.ones_like(by_head[..., :1]), self.dropout)).flatten(
                -2
            )
        if self.query and self.key and attend:
            value = attend(self.query(x), self.key(memory), value, self.heads)
        return self.out(value)


class DecoderLayer(nn.Module):
    """PyTorch's post-norm ``TransformerDecoderLayer``, told how tokens reach each other.

    Args:
        one_query, one_key: a scene has a single token, or a single token of memory.
        memory: whether there is any.
    """

    def __init__(
        self,
        width: int,
        heads: int,
        dropout: float,
        *,
        one_query: bool = False,
        one_key: bool = False,
        memory: bool = True,
    ) -> None:
        super().__init__()
        self.dropout = dropout
        self.self_attn = Attention(width, heads, dropout, one_query)
        self.cross_attn = Attention(width, heads, dropout, one_key) if memory else None
        self.linear1, self.linear2 = Linear(width, width), Linear(width, width)
        self.norm1, self.norm3 = nn.LayerNorm(width), nn.LayerNorm(width)
        self.norm2 = nn.LayerNorm(width) if memory else None

    def forward(
        self,
        x: Tensor,
        among: Attend | None,
        memory: Tensor | None = None,
        across: Attend | None = None,
        spread: Callable[[Tensor], Tensor] | None = None,
    ) -> Tensor:
        drop = partial(torch.dropout, p=self.dropout, train=self.training)
        x = self.norm1(x + drop(self.self_attn(x, x, among)))
        if self.cross_attn and self.norm2:
            gathered = self.cross_attn(x, memory, across)
            x = self.norm2(x + drop(spread(gathered) if spread else gathered))
        return self.norm3(x + drop(self.linear2(drop(self.linear1(x).relu_()))))


def init_xavier(module: nn.Module) -> None:
    """Xavier for each projection and gate, orthogonal recurrent weights, and zero biases."""
    for name, parameter in module.named_parameters():
        if 'bias' in name:
            nn.init.zeros_(parameter)
        elif parameter.dim() == 2:
            init = nn.init.orthogonal_ if 'weight_hh' in name else nn.init.xavier_uniform_
            for gate in parameter.data.chunk(3 if name.endswith('_l0') else 1):
                init(gate)
