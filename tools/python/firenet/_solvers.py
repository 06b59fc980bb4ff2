"""The solvers that a call can be given by name or as a file."""
from __future__ import annotations

import os
from typing import Any, Union

from . import _core
from ._arguments import Path, path_of
from ._calls import run

_core.use_helper(os.fsencode(os.path.abspath(f"{_core.__file__}/../firenet-helper")))


class Table:
    """A lookup table that `firenet table build` wrote. solve() and sweep() take it as a solver.

    `shape` is the rows and columns of its boards. A pickled table has its path and its checksum,
    so the file must be there, unchanged, where it is loaded.
    """

    def __init__(self, path: Path) -> None:
        self._solver = _core.table_solver(path_of(path, "path"))
        self._path = os.path.abspath(path)
        self.shape: tuple[int, int] = self._solver.shape()

    def __getstate__(self) -> dict[str, Any]:
        return {"version": 1, "path": self._path, "checksum": self._solver.fingerprint()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(vars(Table(state["path"])))
        if self._solver.fingerprint() != state["checksum"]:
            raise ValueError(f"{self._path} is no longer the table that was pickled")


Solver = Union[Path, Table]


def load(solver: Solver, threads: int) -> _core.Solver:
    if isinstance(solver, Table):
        return solver._solver
    if isinstance(solver, str) and "." not in solver and "/" not in solver:
        return _core.builtin_solver(solver)
    if not isinstance(solver, (str, os.PathLike)):
        raise TypeError(f"solver must be a name, a plug-in's path or a Table, not {solver!r}")
    path = os.fsencode(solver)
    return run(lambda stop: _core.plugin_solver(path, threads, stop))
