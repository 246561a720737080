import pytest
import torch
from torch.nn.functional import conv2d

from mmped.ops.winograd import winograd_conv, winograd_kernel


# One pixel, whole tiles, broken ones, several bands, and a row that is longer than a band.
@pytest.mark.parametrize('size', [(1, 1), (8, 12), (5, 7), (130, 81), (6, 2100)])
@pytest.mark.parametrize('bias', [None, torch.arange(3.0)])
def test_it_equals_a_convolution(size, bias):
    torch.manual_seed(0)
    x, weight = torch.randn(2, 5, *size), torch.randn(3, 5, 3, 3)
    expected = conv2d(x, weight, bias, padding=1)
    result = winograd_conv(x, winograd_kernel(weight), bias)
    torch.testing.assert_close(result, expected, atol=1e-5 * expected.abs().max(), rtol=0)
    assert result.is_contiguous(memory_format=torch.channels_last)
