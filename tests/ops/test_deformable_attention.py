import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from mmcv.ops.multi_scale_deform_attn import multi_scale_deformable_attn_pytorch

from mmped.ops.deformable_attention import deformable_attention, kernel_attention

small = st.integers(1, 3)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    shapes=st.lists(st.tuples(st.integers(1, 6), st.integers(1, 6)), min_size=1, max_size=3),
    images=small,
    heads=small,
    points=small,
)
def test_equals_sampling_level_by_level_in_values_and_gradients(shapes, images, heads, points):
    torch.manual_seed(0)
    levels, queries = len(shapes), 5
    values = torch.randn(images, sum(h * w for h, w in shapes), heads, 4)
    origins, steps = torch.rand(2, images, queries, levels, 2)
    offsets = torch.randn(images, queries, heads, levels, points, 2)
    logits = torch.randn(images, queries, heads, levels * points)
    inputs = [tensor.requires_grad_() for tensor in (values, origins, steps, offsets, logits)]

    ours = deformable_attention(values, shapes, origins, steps, offsets, logits)
    locations = origins[:, :, None, :, None] + offsets * steps[:, :, None, :, None]
    weights = logits.softmax(3).unflatten(3, (levels, points))
    plain = multi_scale_deformable_attn_pytorch(values, shapes, locations, weights)
    torch.testing.assert_close(ours, plain)
    upstream = torch.randn_like(plain)
    torch.testing.assert_close(
        torch.autograd.grad(ours, inputs, upstream),
        torch.autograd.grad(plain, inputs, upstream),
        atol=1e-4,
        rtol=1e-4,
    )


@pytest.mark.skipif(not torch.cuda.is_available(), reason="mmcv's kernel needs CUDA")
def test_the_cuda_kernel_agrees():
    torch.manual_seed(0)
    values, offsets = torch.randn(2, 26, 2, 8), torch.randn(2, 5, 2, 2, 3, 2)
    others = [*torch.rand(2, 2, 5, 2, 2), offsets, torch.randn(2, 5, 2, 6)]
    shapes = [(4, 5), (2, 3)]
    on_cuda = kernel_attention(values.cuda(), shapes, *(tensor.cuda() for tensor in others))
    torch.testing.assert_close(on_cuda.cpu(), deformable_attention(values, shapes, *others))
