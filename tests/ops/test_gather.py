import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from mmped.ops.gather import RowTable


@settings(max_examples=25, deadline=None, derandomize=True)
@given(rows=st.integers(1, 9), sums=st.integers(0, 7), taps=st.integers(1, 5))
def test_equals_indexing_in_values_and_gradients(rows, sums, taps):
    torch.manual_seed(rows)
    table = torch.randn(rows, 3, requires_grad=True)
    weights = torch.randn(sums, taps, requires_grad=True)
    index = torch.randint(rows, (sums, taps), dtype=torch.int32)
    ours = RowTable(table).weighted_sums(index, weights)
    plain = (table[index] * weights[..., None]).sum(1)
    torch.testing.assert_close(ours, plain)
    upstream = torch.randn_like(plain)
    torch.testing.assert_close(
        torch.autograd.grad(ours, (table, weights), upstream),
        torch.autograd.grad(plain, (table, weights), upstream),
    )


def test_bfloat16_gradients_do_not_stall_on_a_popular_row():
    table = torch.ones(2, 8, dtype=torch.bfloat16, requires_grad=True)
    index = torch.zeros(1024, 1, dtype=torch.int32)
    RowTable(table).weighted_sums(index, torch.ones(1024, 1)).sum().backward()
    # Adding ones in bfloat16 stops at 256.
    assert table.grad[:, 0].tolist() == [1024, 0]


def test_many_reads_and_a_second_backward_pass():
    table = torch.randn(5, 3, requires_grad=True)
    rows, ours, plain = RowTable(table), 0, 0
    for shape in [(4, 2), (1, 3)]:
        index, weights = torch.randint(5, shape, dtype=torch.int32), torch.randn(shape)
        rows.weighted_sums(index, weights)  # a read that no loss uses
        ours += rows.weighted_sums(index, weights).mul_(2).square().sum()
        plain += (2 * table[index] * weights[..., None]).sum(1).square().sum()
    expected = torch.autograd.grad(plain, table)
    for _ in range(2):
        torch.testing.assert_close(torch.autograd.grad(ours, table, retain_graph=True), expected)


def test_a_backward_pass_that_skips_the_table_leaves_nothing_behind():
    table, weights = torch.ones(1, 1, requires_grad=True), torch.ones(1, 1, requires_grad=True)
    total = RowTable(table).weighted_sums(torch.zeros(1, 1, dtype=torch.int32), weights).sum()
    torch.autograd.grad(total, weights, retain_graph=True)
    total.backward()
    assert table.grad == 1
