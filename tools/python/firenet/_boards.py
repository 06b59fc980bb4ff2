"""Questions about a board, or about each board of a batch."""
from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Optional, Union, overload

import numpy
from numpy.typing import NDArray

from . import _core
from ._arguments import Board, Boards, Cells, Rows, as_batch, board_of, cells_of, threads_of
from ._calls import run
from ._solvers import Solver, load
from ._spaces import Space

# The default solvers take a fraction of a second for this many cells, so no thread is started.
_FEW_CELLS = 1 << 18


@overload
def solve(boards: Rows, solver: Optional[Solver] = None, *,
          threads: Optional[int] = None) -> int: ...


@overload
def solve(boards: Sequence[Sequence[Sequence[int]]], solver: Optional[Solver] = None, *,
          threads: Optional[int] = None) -> NDArray[numpy.int64]: ...


@overload
def solve(boards: Boards, solver: Optional[Solver] = None, *,
          threads: Optional[int] = None) -> Any: ...


def solve(boards: Boards, solver: Optional[Solver] = None, *, threads: Optional[int] = None) -> Any:
    """The most blockhouses: an int for a board, and an array of int64 for a batch.

    `solver` is the name of a built-in one, a Table, or a plug-in's path. Its answers are not
    checked. By default the fastest exact solver answers.

    >>> solve([[0, 0], [0, 1]])
    2
    >>> solve(numpy.array([[[0, 1, 0]], [[0, 2, 0]]])).tolist()
    [2, 1]
    """
    if type(boards) is numpy.ndarray and solver is None and threads is None:
        if (answer := _core.solve_one(boards)) >= 0:
            return answer
    if isinstance(boards, Space):
        raise TypeError("solve takes boards; for those of a space, write measure(space, 'answer')")
    cells, count = cells_of(boards), threads_of(threads)
    loaded = None if solver is None else load(solver, count)
    answers = run(lambda context: _core.solve(as_batch(cells), loaded, context), count,
                  is_short=solver is None and cells.size <= _FEW_CELLS)
    return int(answers[0]) if cells.ndim == 2 else answers


def _measure_batch(batch: Cells, name: str, own: list[_core.Measure], threads: int) -> NDArray[Any]:
    values = run(lambda context: _core.measure(batch, name, own, context), threads,
                 is_short=batch.size <= 36 and not own)
    if isinstance(values, numpy.ndarray):
        return values
    objects = numpy.empty(len(values), object)
    for place, value in enumerate(values):
        objects[place] = value
    return objects


def measure(boards: Union[Boards, Space], name: str, *, threads: Optional[int] = None) -> Any:
    """A measure, such as "guards": an int for a board, or a list of them for a polynomial.

    A batch or a Space gives an array, with a value for each board. For counts of placements and for
    polynomials, that holds Python objects, so nothing overflows.

    >>> measure(["...", ".X.", "..."], "guards")
    2
    >>> measure("../..", "rook-polynomial")
    [1, 4, 2]
    """
    if not isinstance(name, str):
        raise TypeError(f"name must be the name of one measure, such as 'guards', not {name!r}")
    count = threads_of(threads)
    if isinstance(boards, Space):
        own = boards._plugins_for([name])
        return numpy.concatenate([_measure_batch(piece, name, own, count)
                                  for piece in itertools.chain([cells_of([])], boards._pieces())])
    cells = cells_of(boards)
    values = _measure_batch(as_batch(cells), name, [], count)
    return values.tolist()[0] if cells.ndim == 2 else values


def guards(board: Board) -> list[tuple[int, int]]:
    """The (row, col) of the fewest blockhouses that see every open cell, while none sees another.

    >>> guards("X.X/...")
    [(1, 1)]
    """
    cells = board_of(board, "guards")
    return run(lambda _: _core.guards(cells), is_short=cells.size <= 64)


def picture_of(board: Cells) -> Optional[str]:
    """SVG of the board with a best placement, unless it is too large to draw."""
    try:
        return _core.draw(board)
    except ValueError:
        return None


@dataclass(frozen=True, eq=False)
class Certificate:
    """The proof of an answer. Jupyter shows it as a picture.

    `placement` has the (row, col) of each blockhouse. `cover` has as many segments, which together
    hold every open cell, each as ("row" or "col", row, col, length) from its first cell.
    """

    board: Cells = field(repr=False)
    answer: int
    placement: list[tuple[int, int]]
    cover: list[tuple[str, int, int, int]]

    def _repr_svg_(self) -> Optional[str]:
        return picture_of(self.board)


def certify(board: Board) -> Certificate:
    """A best placement, and the cover that proves that none is larger.

    >>> certify("../.X").placement
    [(0, 1), (1, 0)]
    """
    cells = board_of(board, "certify").copy()
    placement, cover = run(lambda _: _core.certify(cells), is_short=cells.size <= _FEW_CELLS)
    return Certificate(cells, len(placement), placement, cover)
