"""Times a job of ours and its stock equivalent in turns, at two sizes."""

import resource
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import torch

Job = Callable[[], Any]
SIZES = (1, 10)
LEAST_ROUNDS, MOST_ROUNDS, ENOUGH_S = 2, 7, 0.5


class Case(NamedTuple):
    """``jobs`` is given a size, and returns ours and, if there is one, the stock equivalent."""

    name: str
    stock: str
    jobs: Callable[[int], tuple[Job, ...]]
    sizes: tuple[int, ...] = SIZES


Cases = Iterator[Case]


def cpu_seconds() -> float:
    """On one thread this is the wall time of a quiet machine, and a busy one barely changes it."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def gpu_seconds() -> float:
    torch.cuda.synchronize()
    return time.perf_counter()


def best_times(jobs: tuple[Job, ...], clock: Callable[[], float]) -> list[float]:
    rounds: list[list[float]] = []
    while len(rounds) < LEAST_ROUNDS or (
        len(rounds) < MOST_ROUNDS and sum(map(sum, rounds)) < ENOUGH_S
    ):
        rounds.append([])
        for job in jobs:
            start = clock()
            job()
            rounds[-1].append(clock() - start)
    return [min(times) for times in zip(*rounds, strict=True)]


HEADER = (
    '| | Stock equivalent | Small, ms | Stock ÷ ours | Ten times, ms | Stock ÷ ours | Growth |\n'
    '|---|---|--:|--:|--:|--:|--:|'
)


def row(case: Case, clock: Callable[[], float]) -> str:
    times = [best_times(case.jobs(size), clock) for size in case.sizes]
    cells = [case.name, case.stock]
    for ours, *stock in times:
        milliseconds = f'{1e3 * ours:.0f}' if ours >= 0.01 else f'{1e3 * ours:.1f}'
        cells += [milliseconds, f'{stock[0] / ours:.2f}' if stock else '']
    cells += [f'{times[1][0] / times[0][0]:.1f}'] if len(times) > 1 else ['', '', '']
    return f'| {" | ".join(cells)} |'
