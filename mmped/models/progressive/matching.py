"""One-to-one assignment of queries to people, from costs that are already on the host."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

# Far above any real cost, yet small enough for float64 to keep real costs exact beside it.
FORBIDDEN = 1e6


def match(costs: NDArray[np.floating]) -> NDArray[np.int64]:
    """(2, pairs) rows and columns of the cheapest assignment. Infinite costs forbid a pair."""
    forbidden = np.isposinf(costs)
    rows, columns = linear_sum_assignment(np.where(forbidden, FORBIDDEN, costs))
    return np.stack([rows, columns])[:, ~forbidden[rows, columns]]


def match_in_two_rounds(
    costs: NDArray[np.floating], accepted: NDArray[np.bool_], noisy: NDArray[np.bool_]
) -> tuple[NDArray[np.int64], bool]:
    """Let accepted queries claim people, then match noisy queries to those who are left.

    Returns:
        The pairs of the second round, and whether anybody was left for it.
    """
    _, claimed = match(costs[accepted])
    left = np.setdiff1d(np.arange(costs.shape[1]), claimed)
    queries = np.flatnonzero(noisy)
    rows, columns = match(costs[np.ix_(queries, left)])
    return np.stack([queries[rows], left[columns]]), len(left) > 0
