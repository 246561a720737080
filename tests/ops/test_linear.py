import pytest
import torch
import torch.nn.functional as F

from mmped.ops.linear import SMALL_PRODUCT, convolve, linear


@pytest.mark.parametrize('shape', [(0, 128), (3, 128), (1100, 128), (2, 600, 128)])
@pytest.mark.parametrize('with_bias', [True, False])
def test_linear_equals_pytorchs_on_both_sides_of_the_size_limit(shape, with_bias):
    torch.manual_seed(0)
    x = torch.randn(shape[::-1]).permute(*reversed(range(len(shape)))).requires_grad_()
    weight = torch.randn(SMALL_PRODUCT // 128 // 1024, 128, requires_grad=True)
    bias = torch.randn(len(weight)) if with_bias else None
    ours, plain = linear(x, weight, bias), F.linear(x, weight, bias)
    upstream = torch.randn_like(plain)
    torch.testing.assert_close(
        (ours, *torch.autograd.grad(ours, (x, weight), upstream)),
        (plain, *torch.autograd.grad(plain, (x, weight), upstream)),
        atol=1e-3,
        rtol=1e-4,
    )


@pytest.mark.parametrize('options', [(1, 1, 0), (1, 2, 0), (1, 1, 1), (3, 1, 2, 2)])
def test_convolve_equals_the_module(options):
    conv, x = torch.nn.Conv2d(4, 6, *options), torch.randn(2, 4, 7, 9)
    torch.testing.assert_close(convolve(x, conv, conv.weight, conv.bias), conv(x))
