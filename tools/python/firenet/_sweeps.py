"""Checks a solver on every board of a space."""
from dataclasses import dataclass
from typing import Any, Callable, Optional, Union

import numpy
from numpy.typing import NDArray

from . import _core
from ._arguments import Cells, flag, has_mask, integer, threads_of
from ._boards import picture_of
from ._calls import LongCall
from ._solvers import Solver, load
from ._spaces import Space, library_space

Function = Callable[[Cells], Any]


@dataclass(frozen=True, eq=False, repr=False)
class Counterexample:
    """A board, its certified answer, and the solver's. Jupyter shows it with a best placement."""

    board: Cells
    expected: int
    actual: int

    def __repr__(self) -> str:
        return f"<{_name_of(self.board)}: the answer is {self.expected}, not {self.actual}>"

    def _repr_svg_(self) -> Optional[str]:
        return picture_of(self.board)


@dataclass(frozen=True, eq=False)
class SweepReport:
    """What a sweep found. It is true if `ok` is. `counterexamples` has the three smallest."""

    ok: bool
    covered: str
    boards: int
    mismatches: int
    counterexamples: list[Counterexample]

    def __bool__(self) -> bool:
        return self.ok


def _name_of(board: Cells) -> str:
    rows, cols = board.shape
    return _core.on_one_line(board) if board.size <= 400 else f"a board of {rows}x{cols}"


def _answers_of(function: Function, batched: bool, boards: Cells) -> NDArray[numpy.int32]:
    """The function gets copies, which it may change."""
    if not batched:
        return numpy.array([integer(function(board.copy()), "the solver's answer", -2**31,
                                    2**31 - 1) for board in boards], numpy.int32)
    returned = function(boards.copy())
    if has_mask(returned) or has_mask(answers := numpy.asanyarray(returned)):
        raise TypeError("the solver must return a plain array, not a masked one")
    if answers.dtype.kind not in "iu":
        raise TypeError(f"the solver must return integers, not {answers.dtype}")
    if answers.shape != (len(boards),):
        raise ValueError(f"the solver must return the shape ({len(boards)},), not {answers.shape}")
    if (answers != answers.astype(numpy.int32)).any():
        raise ValueError("the solver's answers must fit in 32 bits")
    return numpy.asarray(answers, numpy.int32)


def _blame(error: Exception, boards: Cells) -> None:
    vars(error)["board"] = boards[0] if len(boards) == 1 else boards
    cause = _name_of(boards[0]) if len(boards) == 1 else f"a batch of {len(boards)} boards"
    vars(error).setdefault("__notes__", []).append(
        f"firenet: the solver was given {cause}, which is this exception's .board")


def _fewest_that_raise(function: Function, boards: Cells, kind: type) -> Cells:
    for half in numpy.array_split(boards, 2) if len(boards) > 1 else []:
        try:
            _answers_of(function, True, half)
        except Exception as error:
            if type(error) is kind:
                return _fewest_that_raise(function, half, kind)
    return boards


def _answers_or_blame(function: Function, batched: bool, boards: Cells) -> NDArray[numpy.int32]:
    answers = []
    for some in [boards] if batched else list(boards[:, numpy.newaxis]):
        try:
            answers.append(_answers_of(function, batched, some))
        except Exception as error:
            _blame(error, _fewest_that_raise(function, some, type(error)))
            raise
    return numpy.concatenate(answers)


def sweep(space: Space, solver: Union[Solver, Function], *, batched: bool = False,
          threads: Optional[int] = None) -> SweepReport:
    """Compares a solver with an exact one on every board. A certificate settles each difference.

    `solver` is the name of a built-in one, a Table, a plug-in's path, or a function from a 2-D
    array to an integer. With `batched`, the function takes a batch and returns an array. It is
    called in your own thread. Its exceptions pass through, with the cause as their `board`.

    >>> sweep(Space(3), "matching").ok
    True
    >>> sweep(Space(2), lambda board: int((board == 0).any(axis=1).sum())).counterexamples[0]
    <X./X.: the answer is 1, not 2>
    """
    boards, count, call = library_space(space), threads_of(threads), LongCall()
    batched = flag(batched, "batched")
    if callable(solver):
        function = solver
        given = _core.function_solver(
            call.in_caller(lambda some: _answers_or_blame(function, batched, some)), boards)
    elif batched:
        raise ValueError("batched is for a solver that is a function")
    else:
        given = load(solver, count)
    covered, visited, mismatches, found = call.run(
        lambda stop: _core.sweep(boards, given, batched, count, stop))
    return SweepReport(mismatches == 0, covered, visited, mismatches,
                       [Counterexample(*one) for one in found])
