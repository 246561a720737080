"""One-to-one matchings on a list of edges. Nothing here knows about boxes.

Each step works on every image at once, so the steps number as the longest chain of rivals in one
image, whatever the size of the dataset.
"""

import numpy as np

from mmped.annotations.record import Ints
from mmped.evaluation.overlaps import ranges

NONE = -1
UNREACHED = np.iinfo(np.int64).min


def run_starts(values: Ints) -> Ints:
    """Where each run of equal values starts."""
    starts = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return np.flatnonzero(starts)


def best_of_each(groups: Ints, values: np.ndarray) -> Ints:
    """The position of each group's largest value."""
    size = groups.max(initial=NONE) + 1
    largest = np.full(size, values.min(initial=0))
    np.maximum.at(largest, groups, values)
    best = np.flatnonzero(values == largest[groups])
    position = np.full(size, len(values))
    np.minimum.at(position, groups[best], best)
    return position[position < len(values)]


def match_in_turn(chooser: Ints, target: Ints, choosers: int, targets: int) -> Ints:
    """Each chooser's target, or NONE, when they take turns to claim the best one still free.

    Edges come sorted by chooser, then by that chooser's preference.
    """
    claimed = np.full(choosers, NONE)
    taken = np.zeros(targets, bool)
    earliest = np.empty(targets, np.int64)
    while len(chooser):
        # A first choice is safe once no earlier chooser could still come to want it.
        earliest[target] = choosers
        np.minimum.at(earliest, target, chooser)
        first = run_starts(chooser)
        safe = first[earliest[target[first]] == chooser[first]]
        claimed[chooser[safe]] = target[safe]
        taken[target[safe]] = True
        still_open = np.flatnonzero((claimed[chooser] == NONE) & ~taken[target])
        chooser, target = chooser[still_open], target[still_open]
    return claimed


def match_heaviest(left: Ints, right: Ints, weight: Ints, group: Ints, rights: int) -> Ints:
    """The edges of the matching with the largest total weight.

    Edges come sorted by left vertex, then by falling weight. Weights are positive integers, so
    that rounding cannot make a cycle look like a gain. No path joins left vertices of different
    `group`. Each left vertex first takes its best edge; those who lose theirs to a rival then enter
    along the best alternating path, one of each group at a time.
    """
    best = run_starts(left)
    holding = np.full(rights, NONE)  # the matched edge of each right vertex
    holding[right[best]] = best
    waiting = left[best[holding[right[best]] != best]]
    if len(waiting):
        paths = _AlternatingPaths(left, right, weight, group, holding)
        while len(waiting):
            turn = run_starts(group[waiting])
            paths.enter(waiting[turn])
            waiting = np.delete(waiting, turn)
    return holding[holding != NONE]


class _AlternatingPaths:
    """Adds left vertices to a heaviest matching, `holding`, and keeps it the heaviest."""

    def __init__(self, left: Ints, right: Ints, weight: Ints, group: Ints, holding: Ints) -> None:
        self.left, self.right, self.group, self.holding = left, right, group, holding
        self.weight = weight
        self.degree = np.bincount(left, minlength=len(group))
        self.first_edge = np.cumsum(self.degree) - self.degree
        self.gain = np.full(len(holding), UNREACHED)  # of the best path to each right vertex
        self.last_edge = np.empty(len(holding), np.int64)  # of that path
        self.edge_before = np.empty(len(group), np.int64)  # the matched one into each left vertex

    def enter(self, roots: Ints) -> None:
        reached = self._search(roots)
        # A path ends on a free right vertex, or leaves the holder of its last one unmatched.
        held = self.holding[reached]
        net = self.gain[reached] - np.where(held == NONE, 0, self.weight[held])
        best = best_of_each(self.group[self.left[self.last_edge[reached]]], net)
        ends = reached[best[net[best] > 0]]
        while len(ends):
            edges = self.last_edge[ends]
            self.holding[ends] = edges
            given_up = self.edge_before[self.left[edges]]
            ends = self.right[given_up[given_up != NONE]]
        self.gain[reached] = UNREACHED

    def _search(self, roots: Ints) -> Ints:
        """Bellman-Ford from the roots; returns the right vertices reached."""
        self.edge_before[roots] = NONE
        frontier, so_far = roots, np.zeros(len(roots), np.int64)
        reached = []
        while len(frontier):
            edges, origin = ranges(self.first_edge[frontier], self.degree[frontier])
            gain = so_far[origin] + self.weight[edges]
            vertices = self.right[edges]
            before = self.gain[vertices]
            np.maximum.at(self.gain, vertices, gain)
            better = np.flatnonzero((gain > before) & (gain == self.gain[vertices]))
            edges, gain, vertices = edges[better], gain[better], vertices[better]
            self.last_edge[vertices] = edges
            # Of equally good edges into a vertex, only the one that was kept goes on.
            kept = self.last_edge[vertices] == edges
            gain, vertices = gain[kept], vertices[kept]
            reached.append(vertices)

            is_held = self.holding[vertices] != NONE
            held = self.holding[vertices[is_held]]
            frontier, so_far = self.left[held], gain[is_held] - self.weight[held]
            self.edge_before[frontier] = held
        return np.concatenate(reached)
