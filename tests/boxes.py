"""Boxes for property tests, and overlaps worked out one pair at a time."""

import torch
from hypothesis import strategies as st

# A coarse grid, so that boxes often coincide and overlaps often tie.
box = st.tuples(st.integers(-4, 8), st.integers(-4, 8), st.integers(1, 8), st.integers(1, 8)).map(
    lambda b: [4.0 * b[0], 4.0 * b[1], 4.0 * (b[0] + b[2]), 4.0 * (b[1] + b[3])]
)


def tensor(boxes):
    return torch.tensor(boxes, dtype=torch.float32).reshape(-1, 4)


def area(a):
    return (a[2] - a[0]) * (a[3] - a[1])


def common(a, b):
    width, height = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
    return max(width, 0) * max(height, 0)


def iou(a, b):
    return common(a, b) / (area(a) + area(b) - common(a, b))


def crowded_boxes(count, seed=0):
    """Ten candidates around each person, with scores."""
    random = torch.Generator().manual_seed(seed)
    people = torch.rand(count // 10, 2, generator=random) * torch.tensor([count / 2, 100])
    corners = torch.cat([people, people + torch.tensor([40, 100])], 1).repeat(10, 1)
    return corners + 4 * torch.randn(count, 4, generator=random), torch.rand(
        count, generator=random
    )
