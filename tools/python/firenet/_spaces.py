"""Spaces of boards."""
from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Optional, Union

import numpy

from . import _core
from ._arguments import (Board, Cells, Check, Measure, Path, Size, board_of, cells_of, flag,
                         integer, measures_of, name_of, one_or_more, options_of, pair, path_of,
                         shape_of, share, threads_of)
from ._calls import LongCall, run
from ._fingerprint import fingerprint
from ._functions import as_conditions, as_filters

Paths = Union[Path, Sequence[Path]]
Conditions = Union[Measure, Sequence[Measure]]
Count = Union[int, Sequence[int]]
Density = Union[float, Sequence[float]]


@dataclass(frozen=True)
class Request:
    """All that decides the boards of a space."""

    sizes: list[tuple[int, int]]
    options: dict[str, list[Any]]
    where: list[Measure]
    plugins: list[bytes]
    batches: Optional[list[Cells]]

    def for_library(self, own: list[_core.Measure], call: LongCall) -> _core.Request:
        return _core.Request(self.sizes, {**self.options, "where": as_conditions(self.where)},
                             self.batches, own + as_filters(self.where, call))


def _range_of(check: Check) -> Check:
    return lambda value, name: "-".join(str(check(end, name)) for end in pair(value, name))


def batches_of(boards: Any, name: str = "boards") -> list[Cells]:
    if getattr(boards, "ndim", None) == 3:
        return [cells_of(boards)]
    if isinstance(boards, str) or getattr(boards, "ndim", None) == 2:
        raise TypeError(f"{name} must be a list of boards; for one, write {name}=[board]")
    return [board_of(board, f"each item of {name}")[numpy.newaxis] for board in boards]


def plugins_of(request: Request, names: list[str], threads: int) -> list[_core.Measure]:
    """The measures of its files. Steps are counted if a condition or one of the names asks."""
    named = names + [text.rpartition("=")[0] for text in as_conditions(request.where)]
    return run(lambda context: _core.plugin_measures(request.plugins, named, context), threads,
               is_short=not request.plugins)


class Space:
    """Which boards to visit. Each keyword is an option of the commands; see docs/spaces.md.

    Give one of: a `size`, which is a side or (rows, cols); a list of `sizes`; a list of `boards`;
    or the `input` file, whose symbols are those of `problem`, `open`, `wall` and `hole`.

    `walls` and `density` are a number or a (low, high) pair. `where` is a condition such as
    "guards=2", a function from a board to a truth value, or a list of both. `measure_plugin` is a
    C, C++ or Rust file, or several, whose names can then be used as measures.

    A space can be pickled. Its boards are made when they are asked for, unless they were given.

    >>> Space(4, family="polyominoes", unique=True)
    <firenet.Space: the polyominoes of 4 cells, up to symmetry>
    >>> [board.tolist() for board in Space((1, 2), walls=1)]
    [[[1, 0]], [[0, 1]]]
    """

    def __init__(self, size: Optional[Size] = None, *, sizes: Optional[Iterable[Size]] = None,
                 boards: Optional[Iterable[Board]] = None, input: Optional[Paths] = None,
                 up_to: bool = False, squares: bool = False, family: Optional[str] = None,
                 with_holes: bool = False, walls: Optional[Count] = None, unique: bool = False,
                 answer: Optional[int] = None, where: Conditions = (), measure_plugin: Paths = (),
                 sample: Optional[int] = None, seed: Optional[int] = None,
                 density: Optional[Density] = None, hole_density: Optional[float] = None,
                 limit: Optional[int] = None, problem: Optional[str] = None,
                 open: Optional[str] = None, wall: Optional[str] = None, hole: Optional[str] = None,
                 assume_symmetric: bool = False, threads: Optional[int] = None) -> None:
        if sum(source is not None for source in (size, sizes, boards, input)) != 1:
            raise TypeError("give a Space one of size, sizes, boards and input")
        if isinstance(size, (str, os.PathLike)) or (isinstance(size, Sequence) and len(size) != 2):
            error = ValueError if isinstance(size, (list, tuple)) else TypeError
            raise error(f"size must be a number or a pair, not {size!r}; "
                        "several go in sizes=[...], and a file in input=")
        options = {**options_of(flag, up_to=up_to, squares=squares, with_holes=with_holes,
                                unique=unique, assume_symmetric=assume_symmetric),
                   **options_of(name_of, family=family, problem=problem, open=open, wall=wall,
                                hole=hole),
                   **options_of(integer, answer=answer, limit=limit, sample=sample, seed=seed),
                   **options_of(_range_of(integer), walls=walls),
                   **options_of(_range_of(share), density=density),
                   **options_of(share, hole_density=hole_density)}
        if input is not None:
            options["input"] = [path_of(path, "input") for path in one_or_more(input)]
        shapes = [size] if size is not None else [] if sizes is None else one_or_more(sizes)
        if sizes is not None and not shapes:
            raise ValueError("sizes is empty")
        plugins = [path_of(path, "measure_plugin") for path in one_or_more(measure_plugin)]
        request = Request([shape_of(one) for one in shapes], options, measures_of(where, "where"),
                          plugins, None if boards is None else batches_of(boards))
        count = threads_of(threads)
        self._make(request, plugins_of(request, [], count), count, warns=True)

    def _make(self, request: Request, plugins: list[_core.Measure], threads: int,
              warns: bool) -> None:
        self._request, self._threads = replace(request, batches=None), threads
        self._plugins, self._searched_with = plugins, self._filters_of_limit()
        call = LongCall(warns=warns)
        asked = request.for_library(self._plugins, call)
        self._space = call.run(lambda context: _core.make_space(asked, context), threads)

    def _filters_of_limit(self) -> list[str]:
        """The search for the first boards of a limit is repeated only if these have changed."""
        return [fingerprint(test) for test in self._request.where
                if callable(test) and "limit" in self._request.options]

    def _plugins_for(self, names: list[str]) -> list[_core.Measure]:
        loaded = {plugin.name for plugin in self._plugins}
        others = {"steps:" + name for name in loaded} | {name.partition(":")[2] for name in loaded}
        if others.isdisjoint(set(names) - loaded):
            return self._plugins
        return plugins_of(self._request, names, self._threads)

    def _for_call(self, call: LongCall) -> _core.Space:
        """The library's space, whose functions run in the thread that makes this call."""
        if not self._request.sizes or not (filters := as_filters(self._request.where, call)):
            return self._space
        own = self._plugins + filters
        is_same = self._filters_of_limit() == self._searched_with
        return call.run(lambda context: self._space.with_measures(own, is_same, context),
                        self._threads)

    def __getstate__(self) -> dict[str, Any]:
        """A file's boards travel, and not its name. Caches see the functions' fingerprints."""
        request = self._request
        if not request.sizes:
            kept = {name: request.options[name] for name in ("limit", "unique", "assume_symmetric")
                    if name in request.options}
            batches = self._space.with_turns() if "unique" in kept else list(self._pieces())
            request = replace(request, options=kept, batches=batches)
        return {"version": 1, "request": vars(request),
                "plugins": [plugin.fingerprint() for plugin in self._plugins],
                "functions": [fingerprint(test) for test in request.where if callable(test)]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        request = Request(**state["request"])
        plugins = plugins_of(request, [], 0)
        if [plugin.fingerprint() for plugin in plugins] != state["plugins"]:
            raise ValueError("a measure_plugin of this space has changed since it was pickled")
        self._make(request, plugins, 0, warns=False)

    def __repr__(self) -> str:
        return f"<firenet.Space: {self._space.description()}>"

    def __iter__(self) -> Iterator[Cells]:
        return (board.copy() for piece in self._pieces() for board in piece)

    def count(self) -> int:
        """The number of its boards. They are visited if no formula gives it.

        >>> Space(5, family="polyominoes", unique=True).count()
        12
        """
        call = LongCall()
        return call.run(self._for_call(call).count, self._threads)

    def batches(self, n: int) -> Iterator[Cells]:
        """The boards as arrays of n. One has fewer at the end, and where the shape changes.

        >>> [batch.shape for batch in Space(2, up_to=True, squares=True).batches(10)]
        [(2, 1, 1), (10, 2, 2), (6, 2, 2)]
        """
        return self._batches(integer(n, "n", 1, 2**63 - 1))

    def _batches(self, size: int) -> Iterator[Cells]:
        waiting: list[Cells] = []
        room = size
        for piece in self._pieces():
            while len(piece):
                if waiting and piece.shape[1:] != waiting[0].shape[1:]:
                    room = 0
                else:
                    waiting.append(piece[:room])
                    piece, room = piece[room:], room - len(waiting[-1])
                if room == 0:
                    yield numpy.concatenate(waiting)
                    waiting, room = [], size
        if waiting:
            yield numpy.concatenate(waiting)

    def _pieces(self) -> Iterator[Cells]:
        call = LongCall()
        space, rank = self._for_call(call), 0
        while rank < space.ranks():
            piece, rank = call.run(lambda context: space.boards_from(rank, context),
                                   is_short=not self._request.sizes)
            yield piece


def checked_space(space: Space) -> Space:
    if not isinstance(space, Space):
        raise TypeError(f"space must be a firenet.Space, such as Space(4), not {space!r}")
    return space
