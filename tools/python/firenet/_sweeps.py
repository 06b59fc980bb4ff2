"""Checks a solver on every board of a space."""
from __future__ import annotations

from dataclasses import dataclass, field
from typing import Optional, Union

import numpy
from numpy.typing import NDArray

from . import _core
from ._arguments import Cells, Function, Path, flag, has_mask, integer
from ._boards import picture_of
from ._functions import blame, name_of_board
from ._jobs import Job, Progress, Shard
from ._solvers import Solver, load
from ._spaces import Space, checked_space


@dataclass(frozen=True, eq=False, repr=False)
class Counterexample:
    """A board, its certified answer, and the solver's. Jupyter shows it with a best placement."""

    board: Cells
    expected: int
    actual: int

    def __repr__(self) -> str:
        return f"<{name_of_board(self.board)}: the answer is {self.expected}, not {self.actual}>"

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
    # For merge(): the name of a built-in solver, and the report of a shard.
    _solver: str = field(default="", repr=False)
    _report: Optional[str] = field(default=None, repr=False)

    def __bool__(self) -> bool:
        return self.ok


def report_of(solver: str, covered: str, boards: int, mismatches: int,
              found: list[tuple[Cells, int, int]], report: Optional[str]) -> SweepReport:
    return SweepReport(mismatches == 0, covered, boards, mismatches,
                       [Counterexample(*one) for one in found], solver, report)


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
            blame(error, "the solver", _fewest_that_raise(function, some, type(error)))
            raise
    return numpy.concatenate(answers)


def sweep(space: Space, solver: Union[Solver, Function], *, batched: bool = False,
          shard: Optional[Shard] = None, checkpoint: Optional[Path] = None,
          progress: Progress = False, threads: Optional[int] = None) -> SweepReport:
    """Compares a solver with an exact one on every board. A certificate settles each difference.

    `solver` is the name of a built-in one, a Table, a plug-in's path, or a function from a 2-D
    array to an integer. With `batched`, the function takes a batch and returns an array. It is
    called in your own thread. Its exceptions pass through, with the cause as their `board`.

    `shard`, `checkpoint` and `progress` are as for survey().

    >>> sweep(Space(3), "matching").ok
    True
    >>> sweep(Space(2), lambda board: int((board == 0).any(axis=1).sum())).counterexamples[0]
    <X./X.: the answer is 1, not 2>
    """
    job, batched = Job(threads, shard, checkpoint, progress), flag(batched, "batched")
    if batched and not callable(solver):
        raise ValueError("batched is for a solver that is a function")
    checked_space(space)
    if not callable(solver):
        given = load(solver, job.threads)
    boards = space._for_call(job.call)
    if callable(solver):
        function = solver
        given = _core.function_solver(
            job.call.in_caller(lambda some: _answers_or_blame(function, batched, some)),
            job.call.fingerprint(function) or "function", boards)
    return report_of("" if given.fingerprint() else str(solver), *job.run(
        lambda context: _core.sweep(boards, given, batched, job.options, context)))
