"""Times firenet.solve on a million 6x6 boards, beside a sum over them and a loop over SciPy.

Usage, after scripts/test: PYTHONPATH=build/release/python /usr/bin/python3 bench/python_module.py
It needs Debian's python3-scipy.
"""
import statistics
import time
from typing import Any, Callable

import firenet
import numpy
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import maximum_bipartite_matching


def by_scipy(board: NDArray[numpy.uint8]) -> int:
    """A segment's number is its line's, and the walls before it there."""
    rows, cols = numpy.nonzero(board == 0)
    across = rows * 7 + board.cumsum(axis=1, dtype=int)[rows, cols]
    down = cols * 7 + board.cumsum(axis=0, dtype=int)[rows, cols]
    graph = csr_matrix((numpy.ones(len(rows)), (across, down)), shape=(42, 42))
    return int((maximum_bipartite_matching(graph) >= 0).sum())


def main() -> None:
    boards = (numpy.random.default_rng(0).random((1_000_000, 6, 6)) < 0.3).astype(numpy.uint8)
    few = boards[:2000]
    if [by_scipy(board) for board in few] != firenet.solve(few).tolist():
        raise SystemExit("SciPy and firenet disagree")
    methods: dict[str, tuple[Callable[[], Any], int]] = {
        "boards.sum": (lambda: boards.sum(axis=(1, 2)), len(boards)),
        "solve, one thread": (lambda: firenet.solve(boards, threads=1), len(boards)),
        "solve, all cores": (lambda: firenet.solve(boards), len(boards)),
        "a loop over SciPy": (lambda: [by_scipy(board) for board in few], len(few))}
    times: dict[str, list[float]] = {name: [] for name in methods}
    for _ in range(11):
        for name, (method, count) in methods.items():
            start = time.perf_counter()
            method()
            times[name].append((time.perf_counter() - start) / count)
    medians = {name: statistics.median(each) for name, each in times.items()}
    for name, median in medians.items():
        print(f"{name:18} {median * 1e9:10.1f} ns a board, {median / medians['boards.sum']:8.2f} "
              "times the sum")


main()
