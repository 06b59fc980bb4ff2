"""The solvers that a call can be given by name or as a file."""
from __future__ import annotations

import os
from typing import Any, Optional, Union

from . import _core
from ._arguments import Boards, Path, as_batch, cells_of, path_of, threads_of
from ._calls import run

_core.use_helper(os.fsencode(os.path.abspath(f"{_core.__file__}/../firenet-helper")))


class Table:
    """A stored lookup table. If it holds answers, solve() and sweep() take it as a solver.

    `shape` is the rows and columns of its boards, `with_holes` whether they may have holes, and
    `measure` the name of what it holds. A pickled table has its path and its checksum, so the file
    must be there, unchanged, where it is loaded.
    """

    def __init__(self, path: Path) -> None:
        self._table = _core.Table(path_of(path, "path"))
        self._path = os.path.abspath(path)
        self.shape: tuple[int, int] = self._table.shape()
        self.measure: str = self._table.measure()
        self.with_holes: bool = self._table.has_holes()

    def lookup(self, boards: Boards, *, threads: Optional[int] = None) -> Any:
        """The value: an int for a board, and an array of int64 for a batch."""
        cells, count = cells_of(boards), threads_of(threads)
        batch = as_batch(cells)
        values = run(lambda context: self._table.lookup(batch, context), count,
                     is_short=len(batch) <= 10_000)
        return int(values[0]) if cells.ndim == 2 else values

    def __getstate__(self) -> dict[str, Any]:
        return {"version": 1, "path": self._path, "checksum": self._table.checksum()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(vars(Table(state["path"])))
        if self._table.checksum() != state["checksum"]:
            raise ValueError(f"{self._path} is no longer the table that was pickled")


Solver = Union[Path, Table]


def load(solver: Solver, threads: int) -> _core.Solver:
    if isinstance(solver, Table):
        return solver._table.as_solver()
    if isinstance(solver, str) and "." not in solver and "/" not in solver:
        return _core.builtin_solver(solver)
    if not isinstance(solver, (str, os.PathLike)):
        raise TypeError(f"solver must be a name, a plug-in's path or a Table, not {solver!r}")
    path = os.fsencode(solver)
    return run(lambda context: _core.plugin_solver(path, context), threads)
