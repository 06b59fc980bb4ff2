"""The solvers that a call can be given by name or as a file."""
import os
from typing import Union

from . import _core
from ._calls import run

_core.use_helper(os.fsencode(os.path.abspath(f"{_core.__file__}/../firenet-helper")))


class Table:
    """A lookup table that `firenet table build` wrote. solve() and sweep() take it as a solver.

    `shape` is the rows and columns of its boards.
    """

    def __init__(self, path: Union[str, "os.PathLike[str]"]) -> None:
        self._solver = _core.table_solver(os.fsencode(path))
        self.shape = self._solver.shape()


Solver = Union[str, "os.PathLike[str]", Table]


def load(solver: Solver, threads: int) -> _core.Solver:
    if isinstance(solver, Table):
        return solver._solver
    if isinstance(solver, str) and "." not in solver and "/" not in solver:
        return _core.builtin_solver(solver)
    if not isinstance(solver, (str, os.PathLike)):
        raise TypeError(f"solver must be a name, a plug-in's path or a Table, not {solver!r}")
    path = os.fsencode(solver)
    return run(lambda stop: _core.plugin_solver(path, threads, stop))
